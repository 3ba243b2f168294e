% Which shipments arrive late? delays.f lists those that did, and delays.n those that did not.
%
% The data is made up. A shipment is late if it goes by sea to a congested hub, if it takes
% hazardous goods by rail, or if a leg has at most two hours to spare.

:- modeh(1, late(+shipment)).

:- modeb(*, carries(+shipment, -goods)).
:- modeb(1, hazardous(+goods)).
:- modeb(1, perishable(+goods)).
:- modeb(*, leg(+shipment, -leg)).
:- modeb(1, travels_by(+leg, #transport)).
:- modeb(1, arrives(+leg, -hub)).
:- modeb(1, congested(+hub)).
:- modeb(1, inland(+hub)).
:- modeb(1, spare_hours(+leg, -hours)).
:- modeb(1, at_most(+hours, #hours)).

:- determination(late/1, carries/2).
:- determination(late/1, hazardous/1).
:- determination(late/1, perishable/1).
:- determination(late/1, leg/2).
:- determination(late/1, travels_by/2).
:- determination(late/1, arrives/2).
:- determination(late/1, congested/1).
:- determination(late/1, inland/1).
:- determination(late/1, spare_hours/2).
:- determination(late/1, at_most/2).

:- set(i, 3).
:- set(clauselength, 5).

:- [shipments].

hazardous(batteries). hazardous(paint). hazardous(solvent).
perishable(cheese). perishable(flowers).

inland(leipzig). inland(lyon). inland(milan).

ships_waiting(antwerp, 14). ships_waiting(gdansk, 2). ships_waiting(genoa, 11).
ships_waiting(hamburg, 5). ships_waiting(marseille, 3). ships_waiting(rotterdam, 6).
ships_waiting(ghent, 0). ships_waiting(leipzig, 0). ships_waiting(lyon, 0). ships_waiting(milan, 0).

congested(Hub) :- ships_waiting(Hub, Ships), Ships > 10.

% Called with no limit, it offers the value itself as one.
at_most(Hours, Limit) :- var(Limit), !, Limit = Hours.
at_most(Hours, Limit) :- Hours =< Limit.

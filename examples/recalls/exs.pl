pos(recall(cargo_bike)).
pos(recall(chassis)).
pos(recall(steering)).
pos(recall(fork)).
pos(recall(crown)).
pos(recall(trailer)).
pos(recall(hitch)).
pos(recall(bracket)).

neg(recall(bell)).
neg(recall(canopy)).
neg(recall(scooter)).
neg(recall(deck)).
neg(recall(stem)).
neg(recall(clamp)).
neg(recall(stand)).
neg(recall(leg)).
neg(recall(hinge)).

% Which assemblies must be recalled?
enable_recursion.
max_vars(4).

head_pred(recall,1).
body_pred(has_part,2).
body_pred(made_at,2).
body_pred(welded,1).
body_pred(P,1) :- constant(P,_).

constant(north_plant,plant).
constant(south_plant,plant).

type(recall,(part,)).
type(has_part,(part,part)).
type(made_at,(part,plant)).
type(welded,(part,)).
type(P,(T,)) :- constant(P,T).

has_part(cargo_bike, chassis).
has_part(cargo_bike, bell).
has_part(chassis, steering).
has_part(steering, fork).
has_part(fork, crown).
has_part(trailer, hitch).
has_part(trailer, canopy).
has_part(hitch, bracket).
has_part(scooter, deck).
has_part(scooter, stem).
has_part(stem, clamp).
has_part(stand, leg).
has_part(deck, hinge).

made_at(crown, north).
made_at(bracket, north).
made_at(bell, north).
made_at(clamp, north).
made_at(deck, south).
made_at(leg, south).
made_at(hinge, south).
made_at(canopy, south).

welded(crown).
welded(bracket).
welded(deck).
welded(leg).
welded(hinge).

north_plant(north).
south_plant(south).

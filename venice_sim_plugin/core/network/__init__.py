"""Streets, ferries and the routes along them.

Some modules make a user's layers fit for use. `tidying` sorts a layer into streets, ferries and the
rest, with the help of `uses`, `levels` and `twins`. `prepare` reports how the streets hang together,
`repair` mends lines that were meant to meet, and `crossings` adds ferries. `waterways` finds the
lines that boats follow, `moorings` where they can be boarded, and `prepare_water` both in one step.

The others find people's way, and are best read in this order:

- `graph` boils the lines down to junctions, where there is a choice of way, and the chains between them.
- `doors` joins each place to the nearest point of a street.
- `searches` finds the cost from one junction to all the others, with the help of `elimination`.
- `retracing` finds the chains along which such a cost is reached.
- `routing` puts those together into a route from one door to another, which `legs` describes.
- `tracing` finds the points of many legs together.
- `ferries` says when a ride beats that walk.
- `destinations` gives the travel times from many doors to many others at once.
- `paths` says where on their way someone is at a given moment.

A point is a complex number, x + iy in metres. Python then does the geometry: `b - a` is the step from a to b,
`abs(b - a)` is its length, and `a + (b - a) / 2` lies half way. A *path* is a plain list of points.

A *cost* is what a route keeps as low as it can. It is in seconds: those of travelling and of waiting, and
those that a fare is worth to the traveller.
"""

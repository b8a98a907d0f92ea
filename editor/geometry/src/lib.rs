//! Planes, convex brushes, CSG, patches and texture projections.

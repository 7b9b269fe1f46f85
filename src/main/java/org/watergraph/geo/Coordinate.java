package org.watergraph.geo;

/** A location in degrees (WGS 84). */
public record Coordinate(double lng, double lat) {}

package dev.sinew.clip;

/** One animated property of one joint, in its parent's space. */
public record Track(int joint, Property property, Curve curve) {}

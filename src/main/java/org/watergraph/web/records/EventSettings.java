package org.watergraph.web.records;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The limit on open event streams. */
@ConfigurationProperties("watergraph.events")
public record EventSettings(@DefaultValue("200") int maxStreams) {}

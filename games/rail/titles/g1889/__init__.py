"""1889: its data and its own rules."""

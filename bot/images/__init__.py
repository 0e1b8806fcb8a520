"""Getting pictures drawn without holding up the event loop."""

"""What a trace is made of: types, values, control paths and events."""

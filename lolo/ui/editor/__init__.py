"""The editor in the window. `screen` puts the parts together, and none of them knows of it."""

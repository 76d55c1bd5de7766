"""What screens are made of: the window, drawing, widgets and dialogs."""

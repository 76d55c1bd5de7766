"""What the editor's keys and buttons do, besides drawing."""

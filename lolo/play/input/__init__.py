"""From keys, buttons and clicks to a hero's actions."""

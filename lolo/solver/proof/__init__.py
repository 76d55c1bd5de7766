"""The only code that may say that a room cannot be won. It uses no price and no guess."""

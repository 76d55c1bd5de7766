"""The designer's review: can the room be won, is there a way round its idea, and does each piece matter?"""

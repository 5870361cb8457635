class LoadedDice:
    """A source of dice that show the given faces in turn."""

    def __init__(self, faces):
        self._faces = iter(faces)

    def roll_die(self, sides):
        face = next(self._faces)
        assert 1 <= face <= sides
        return face

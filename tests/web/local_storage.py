"""A stand-in for a browser's local storage."""


class Storage:
    def __init__(self, room=10**7):
        self.items, self.room = {}, room
        self.read, self.listed = self.items.get, lambda: list(self.items)
        self.written = self.used = 0

    def write(self, key, text):
        used = self.used - len(self.items.get(key, "")) + len(text)
        if fits := used <= self.room:
            self.items[key], self.used = text, used
            self.written += len(text)
        return fits

    def remove(self, key):
        self.used -= len(self.items.pop(key, ""))

"""The ways of playing. A scene knows no screen and never knows its parent."""

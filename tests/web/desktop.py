"""Holds a browser to what the desktop computes and draws."""

import base64
import io

import msgspec
from front.driving import unopened
from PIL import Image, ImageChops
from playing import finish

import fivegates
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.window.surfaces import Surfaces

_PLAY = """(name) => {
  const game = controller.desk.games.load(name);
  const [run, bot] = [game.start(7), game.bot("skilled", 0)];
  while (!run.outcome && run.steps < 60) run.step(bot.choose(run));
  const digest = run.digest();
  controller.open_run(run);
  return digest;
}"""
_DRAW = """async (ops) => {
  const { Surfaces } = await import(new URL("surfaces.js", location.href));
  const copy = new Surfaces();
  for (const [name, ...values] of JSON.parse(ops)) copy[name](...values);
  return copy.canvas.toDataURL();
}"""


def image_at(data_url):
    return Image.open(io.BytesIO(base64.b64decode(data_url.partition(",")[2]))).convert("RGB")


def assert_every_game_alike(call, open_menu):
    """`call` runs a function in the page, with one argument."""
    for name in fivegates.game_ids():
        run = finish(fivegates.load(name).start(7), steps=60)
        assert call(_PLAY, name) == run.digest(), name
        open_menu()

        shown = unopened()
        shown.open_run(run)
        presenter, window = Presenter(shown, audible=False), Surfaces()
        ops = [op for _ in range(5) for op in presenter.frame(0.05)]
        window.perform(ops)
        drawn = image_at(call(_DRAW, msgspec.json.encode(ops).decode()))
        bgr = window.canvas.get_buffer().raw
        apart = ImageChops.difference(drawn, Image.frombytes("RGB", (640, 360), bgr, "raw", "BGRX"))
        # The two round differently each time that they blend.
        assert max(most for _, most in apart.getextrema()) <= 8, name

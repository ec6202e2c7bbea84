"""Someone with a site open in a stock browser, which Playwright cannot drive but for Chromium."""

import os
import shutil
from contextlib import ExitStack, contextmanager

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from virtual_screen import virtual_screen
from web.visitor import PATIENCE_MS, SPOT_OF_CHOICE, chromium

_REACH = """void document.head.append(
  Object.assign(document.createElement("script"), { type: "module", src: "/reach.js" }))"""
_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def _program(name):
    found = shutil.which(name)
    assert found, f"{name} is not on PATH. `make test-web` installs or names what is missing."
    return found


def _chromium(held):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium()
    for flag in ("headless", "disable-gpu", "disable-quic", "disable-component-update"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def _firefox(held):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def _webkit(held):
    """It has no headless mode, so it gets a virtual screen."""
    shown = os.environ | {"DISPLAY": held.enter_context(virtual_screen()), "GDK_BACKEND": "x11"}
    # With no graphics card, compositing takes most of a core.
    shown["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=shown)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}


@contextmanager
def started(name):
    with ExitStack() as held:
        driver = held.enter_context(BROWSERS[name](held))
        driver.set_script_timeout(PATIENCE_MS / 1000)
        driver.set_window_size(1000, 800)
        yield driver


class Player:
    def __init__(self, driver):
        self.driver = driver

    def play(self, address):
        """The game may be in the page's frame."""
        self.driver.get(address)
        for frame in self.driver.find_elements("tag name", "iframe"):
            self.driver.switch_to.frame(frame)
        self.until("!['loading', undefined].includes(document.body?.dataset.state)")
        assert self.read("document.body.dataset.state") == "playing", self.text("status")
        self.read(_REACH)
        self.until("!!window.controller")

    def call(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def text(self, element):
        return self.read(f"document.getElementById('{element}').textContent")

    def until(self, condition):
        waiting = WebDriverWait(self.driver, PATIENCE_MS / 1000, poll_frequency=0.05)
        return waiting.until(lambda _: self.read(condition), condition)

    def look(self):
        """Waits for a new screen to have been on show long enough to take a press."""
        self.read(_FRAMES)
        self.until("!controller.desk.guard.wait()?.toString()")

    def press(self, *keys):
        for key in keys:
            self.look()
            webdriver.ActionChains(self.driver).send_keys(key).perform()
        self.read(_FRAMES)

    def click(self, element):
        self.driver.find_element("id", element).click()

    def click_choice(self, command):
        """With the mouse, where the canvas shows it."""
        self.look()
        self.until("!tab.presenter.painter.timeline.busy")
        x, y = self.call(SPOT_OF_CHOICE, command)
        screen = self.driver.find_element("id", "screen")
        box = self.call("(it) => it.getBoundingClientRect().toJSON()", screen)
        offset = x - box["x"] - box["width"] / 2, y - box["y"] - box["height"] / 2
        mouse = webdriver.ActionChains(self.driver, duration=0)
        mouse.move_to_element_with_offset(screen, *map(round, offset)).click().perform()
        self.read(_FRAMES)

"""Chromium and Firefox, as a student would use them."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

PROGRAMS = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
QUIET = ["background-networking", "component-update", "sync", "quic"]
PHONE, DESKTOP = (390, 720), (1400, 900)
WATCH = "() => { window.faults = []; addEventListener('error', (e) => faults.push(e.message)) }"


class Browser:
    def __init__(self, name, downloads, dark=False):
        names, driver = PROGRAMS[name]
        program = next(filter(None, map(shutil.which, names)), None)
        if not (program and (driver := shutil.which(driver))):
            pytest.skip(f"{name} and {PROGRAMS[name][1]} are not both on the PATH.")
        if name == "chromium":
            options = webdriver.ChromeOptions()
            for flag in (
                "headless",
                "hide-scrollbars",
                *(f"disable-{q}" for q in QUIET),
            ):
                options.add_argument(f"--{flag}")
            if hasattr(os, "geteuid") and os.geteuid() == 0:
                options.add_argument("--no-sandbox")
            options.add_argument(f"--blink-settings=preferredColorScheme={1 - dark}")
            start, service = webdriver.Chrome, webdriver.ChromeService(driver)
        else:
            options = webdriver.FirefoxOptions()
            options.add_argument("-headless")
            options.set_preference("browser.download.alwaysOpenPanel", False)
            options.set_preference("ui.systemUsesDarkTheme", int(dark))
            start, service = webdriver.Firefox, webdriver.FirefoxService(driver)
        options.binary_location, options.enable_bidi = program, True
        self.driver, self.downloads = start(options, service), downloads
        self.driver.browser.set_download_behavior(
            allowed=True, destination_folder=str(downloads)
        )
        self.driver.script.add_preload_script(WATCH)

    def open(self, path, size=DESKTOP):
        self.resize(size)
        self.driver.get(path.as_uri())

    def reset(self):
        """Quicker than loading the page again."""
        self.resize(DESKTOP)
        self.run("""
            for (const form of all('form')) { form.reset(); form.dispatchEvent(new Event('input')) }
            for (const details of all('details')) details.open = false;
            scrollTo(0, 0)""")

    def resize(self, size):
        viewport = dict(zip(("width", "height"), size, strict=True))
        tab = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=tab, viewport=viewport)

    def run(self, script, *arguments):
        """It may await. `all` finds elements, and `box` measures one."""
        helpers = "const all = (s, e = document) => [...e.querySelectorAll(s)], box = (e) => e.getBoundingClientRect();"
        return self.driver.execute_script(
            f"{helpers} return (async () => {{ {script} }})()", *arguments
        )

    def settle(self):
        self.run("for (const _ of 'twice') await new Promise(requestAnimationFrame)")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def enter(self, figure, **values):
        for name, value in values.items():
            field = self.find(f"#{figure}-{name}")
            field.send_keys(Keys.CONTROL, "a")
            field.send_keys(str(value))

    def readouts(self, figure):
        slots = f"all('#explore-{figure} [data-slot]')"
        return self.run(
            f"return Object.fromEntries({slots}.map((e) => [e.dataset.slot, e.textContent]))"
        )

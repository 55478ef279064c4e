"""A real GIMP on a private X server, used with the keyboard and the mouse."""

import json
import os
import re
import shlex
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from types import SimpleNamespace

from support import pictures, processes
from support.gimp import Gimp
from support.locales import build_locale
from support.paths import ROOT
from support.profile import gimp_version

SCREEN = (1366, 768)
PATIENCE = 90
MEASURING_TOOLS = ["Set Sca_le...", "Add Scale _Bar...", "Show _Table..."]
# GIMP sometimes hangs up on a plug-in that has answered, before it has said goodbye.
NOT_OURS = r"gimp_flush\(\)"


def wait_for(condition, what="a condition", pause=0.04, share=1):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE * share
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(pause)
    return value


class Widget(SimpleNamespace):
    """What tests/dialogs/probe.c reports of a widget that is on the screen."""

    id = text = tooltip = key = target = title = parent = type = highlighted = None

    def __init__(self, fields):
        super().__init__(**fields)
        self.children = [child for child in self.children if child]
        for child in self.children:
            child.parent = self

    def __iter__(self):
        yield self
        for child in self.children:
            yield from child

    def __repr__(self):
        return f"<{self.type} {self.text!r}>"

    def find(self, **wanted):
        return next((w for w in self if all(getattr(w, k) == v for k, v in wanted.items())), None)

    def ancestors(self):
        return [self, *self.parent.ancestors()] if self.parent else [self]


def build_probe(folder):
    gtk = "gtk+-3.0" if gimp_version() >= (3, 0) else "gtk+-2.0"
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", gtk], text=True).split()
    source, module = ROOT / "tests" / "dialogs" / "probe.c", folder / "probe.so"
    subprocess.run(["cc", "-w", "-shared", "-fPIC", source, "-o", module, *flags], check=True)
    return module


@contextmanager
def x_server():
    """Yields the name of its display."""
    read, write = os.pipe()
    screen = "{}x{}x24".format(*SCREEN)
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", screen, "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-noreset"], pass_fds=[write], stderr=subprocess.DEVNULL
    ) as server:
        try:
            os.close(write)
            with open(read) as announcement:
                yield f":{int(announcement.readline())}"
        finally:
            server.terminate()


def write_preferences(folder):
    """Keeps away the windows that greet a new user, and widgets that slide."""
    lines = ["(check-updates no)"]
    if gimp_version() >= (3, 0):
        lines += ["(show-welcome-dialog no)"]
    for path, text in [
        (folder / "profile" / "gimprc", lines),
        (folder / "config" / "gtk-3.0" / "settings.ini", ["[Settings]", "gtk-enable-animations=0"]),
    ]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(text) + "\n")


def install_browser(folder):
    """One that only notes the address, in the file that is returned."""
    browser, noted = folder / "browser", folder / "browsed"
    browser.write_text(f'#!/bin/sh\necho "$1" > {shlex.quote(str(noted))}\n')
    browser.chmod(0o755)
    applications = folder / "data" / "applications"
    applications.mkdir(parents=True)
    (applications / "browser.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Browser\nExec={browser} %u\n"
    )
    (folder / "config" / "mimeapps.list").write_text(
        "[Default Applications]\ntext/html=browser.desktop\n"
    )
    return noted


def is_running(process):
    return os.path.exists(f"/proc/{process}")


def end(process):
    """For a dialog that a failed test has left open."""
    if is_running(process):
        os.kill(process, signal.SIGKILL)


class Desktop:
    """`gimp` is the same GIMP, spoken to in Script-Fu."""

    def __init__(self, folder, probe, locale=None, registry="shipped", **settings):
        self.folder = folder
        self.leftovers = ExitStack()
        self.windows = folder / "windows"
        self.windows.mkdir()
        write_preferences(folder)
        self.browsed = install_browser(folder)
        environment = build_locale(folder, locale) if locale else {"LANGUAGE": "en"}
        environment |= {"GTK_MODULES": probe, "PROBE_FOLDER": self.windows}
        environment |= {
            "NO_AT_BRIDGE": 1,
            "GDK_BACKEND": "x11",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GSETTINGS_BACKEND": "memory",
        }
        with ExitStack() as stack:
            self.display = stack.enter_context(x_server())
            program = ("gimp", "--new-instance", "--no-splash", "--no-fonts")
            self.gimp = stack.enter_context(
                Gimp(folder, program, registry, DISPLAY=self.display, **environment | settings)
            )
            self.gimp.eval("0")
            self.cleanup = stack.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cleanup.close()

    @contextmanager
    def test(self):
        """Leaves no dialog or image to the next test, and checks the plug-in's log."""
        self.dismiss_any_message()
        start = self.gimp.log.stat().st_size
        with ExitStack() as self.leftovers:
            self.leftovers.callback(self.keys, "Escape", "Escape")
            yield
        printed = self.gimp.log.read_bytes()[start:].decode(errors="replace").splitlines()
        assert not [x for x in printed if "tessera:" in x and not re.search(NOT_OURS, x)], printed

    def show(self, image, layer):
        """Gives an image a window, so that the menus work on it."""
        self.leftovers.callback(self.gimp.display_delete, self.gimp.display_new(image))
        self.leftovers.callback(self.gimp.image_clean_all, image)
        self.leftovers.callback(self.let_plug_in_end)
        self.gimp.image_clean_all(image)
        self.catch_up()
        return image, layer

    def let_plug_in_end(self):
        """GIMP 3.0 crashes if an image is closed while a plug-in still holds one of its layers."""
        for _ in range(100):
            started = processes.children(self.gimp.process.pid)
            if "tessera" not in [processes.status(each, "Name") for each in started]:
                break
            time.sleep(0.05)
        self.catch_up()

    def open(self, pixels):
        return self.show(*self.gimp.open(pixels))

    def run(self, *command):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.check_output(list(map(str, command)), env=environment, timeout=PATIENCE)

    def keys(self, *keys):
        self.run("xdotool", "key", "--delay", 2, *keys)

    def click(self, widget, x=None, y=None, button=1):
        x = widget.x + (widget.width // 2 if x is None else x)
        y = widget.y + (widget.height // 2 if y is None else y)
        self.run("xdotool", "mousemove", x, y, "click", "--delay", 0, button)

    def drag(self, widget, start, end):
        start, end = (["mousemove", widget.x + x, widget.y + y] for x, y in (start, end))
        self.run("xdotool", *start, "mousedown", 1, *end, "sleep", 0.1, "mouseup", 1)

    def raise_window(self, window, process=None):
        """Says whether it was found.  The search fails if any window closes while it goes on."""
        owner = ["--pid", process or self.gimp.process.pid]
        search = ["search", "--all", "--onlyvisible", *owner, "--name", f"^{window.title}$"]
        with suppress(subprocess.CalledProcessError):
            self.run("xdotool", *search, "windowraise", "windowfocus")
            return True
        return False

    def focus(self, window, process=None):
        """There is no window manager to do it."""
        wait_for(partial(self.raise_window, window, process), f"the window {window.title}")
        wait_for(lambda: self.look(process).find(id=window.id).active, "the focus")

    def dismiss_any_message(self):
        """One that no test asks about would cover the menu bar, and be taken for the next one."""
        if self.look().find(type="GimpErrorDialog"):
            self.dismiss_error()

    def dismiss_error(self):
        """Returns the texts of GIMP's message."""
        error = wait_for(lambda: self.look().find(type="GimpErrorDialog"), "GIMP's message")

        def is_closed():
            """A message that has only just appeared can miss a click, or be covered again."""
            self.catch_up()
            shown = self.look().find(type="GimpErrorDialog")
            if shown:
                self.raise_window(shown)
                self.run("xdotool", "mousemove", 0, 0)
                self.click(shown.find(text="OK"))
            return not shown

        wait_for(is_closed, "the message to close", pause=0.3)
        return " ".join(widget.text for widget in error if widget.text)

    def clipboard(self):
        return self.run("xclip", "-out", "-selection", "clipboard").decode()

    def look(self, process=None):
        """The windows of a process; by default GIMP's own."""
        process = process or self.gimp.process.pid
        path = self.windows / f"{process}.json"
        path.unlink(missing_ok=True)
        wait_for(lambda: path.exists() or not is_running(process), path, pause=0.004)
        return json.loads(
            path.read_text() if path.exists() else '{"children": []}', object_hook=Widget
        )

    def screenshot(self, widget):
        path = self.folder / "screenshot.png"
        crop = f"{widget.width}x{widget.height}+{widget.x}+{widget.y}"
        self.run("import", "-silent", "-window", "root", "-crop", crop, "+repage", f"PNG24:{path}")
        return pictures.read(path)

    def menu_item(self, name, old_windows=()):
        """An item is known by how its label begins."""
        labels = [w for m in self.look().children if m.id not in old_windows for w in m if w.text]
        return next((w for w in labels if w.text.startswith(name) and w.sensitive), None)

    def step_to(self, label):
        """Moves the highlight of the innermost menu, and says whether it was there."""
        self.catch_up()
        *_, menu, _ = self.look().find(id=label.id).ancestors()
        items = [i for i in menu.children if i.sensitive and any(w.text for w in i)]
        now = next((n for n, item in enumerate(items) if item.highlighted), -1)
        wanted = next(n for n, item in enumerate(items) if item.find(id=label.id))
        if now == wanted:
            return True
        self.keys(*["Down"] * (wanted - now), *["Up"] * (now - wanted))
        return False

    def choose(self, first, *rest):
        """Goes through GIMP's menus, from the bar.  On a busy machine a menu can miss a key."""
        try:
            label = self.highlight(first, *rest, share=0.15)
        except AssertionError:
            self.keys(*["Escape"] * len(rest))
            label = self.highlight(first, *rest)
        self.keys("Return")
        wait_for(lambda: not self.look().find(id=label.id), "the menu to close")

    def highlight(self, first, *rest, share=1):
        """Opens the menus up to the last item, and returns its label."""
        old = {window.id for window in self.look().children}
        self.click(wait_for(partial(self.menu_item, first), f"the menu {first}"))
        for depth, name in enumerate(rest):
            if depth:
                self.keys("Return")
            label = wait_for(partial(self.menu_item, name, old), f"the item {name}", share=share)
            old |= {window.id for window in self.look().children}
            wait_for(partial(self.step_to, label), f"{name} to be highlighted", share=share)
        return label

    def repeat(self, image):
        """Returns the name of the layer that it makes."""
        before = set(self.gimp.layers(image))
        self.choose("Filters", "Repeat")
        (new,) = wait_for(lambda: set(self.gimp.layers(image)) - before, "a result")
        # It may still have the selection to make.
        self.let_plug_in_end()
        self.dismiss_any_message()
        return self.gimp.item_get_name(new)

    def catch_up(self, process=None):
        """Returns once the process has had time to see all that was typed."""
        self.look(process)
        time.sleep(0.03)
        self.look(process)

    def open_dialog(self, *path):
        known = set(self.windows.glob("*.json"))
        self.choose(*path)
        new = wait_for(lambda: set(self.windows.glob("*.json")) - known, f"a dialog from {path}")
        process = int(new.pop().stem)
        self.leftovers.callback(end, process)
        return Dialog(self, process)

    def open_entry(self, name, menu="Filters", translate=str):
        """Opens one of Tessera's own entries, in whichever of its submenus that is."""
        groups = {each.label: each.group for each in self.gimp.filters.values()}
        groups |= dict.fromkeys(MEASURING_TOOLS, "Count and Measure")
        groups |= {"_Batch...": "", "Compute _Devices...": ""}
        label = next((k for k in groups if k.replace("_", "").startswith(name)), name)
        path = [groups[label], label] if groups.get(label) else [label]
        return self.open_dialog(menu, "Tessera", *(translate(p).replace("_", "") for p in path))


class Dialog:
    """One of the plug-in's dialogs.  Controls are known by their labels."""

    def __init__(self, desktop, process, window=None):
        self.desktop, self.process = desktop, process
        self.id = (window or wait_for(self.find_titled_window, "a window")).id
        self.focus()

    def find_titled_window(self):
        """A tooltip is a window too, and appears if the pointer happens to rest on a control."""
        return next((w for w in self.desktop.look(self.process).children if w.title), None)

    @property
    def window(self):
        return self.desktop.look(self.process).find(id=self.id)

    def focus(self, window=None):
        self.desktop.focus(window or self.window, self.process)

    def catch_up(self):
        self.desktop.catch_up(self.process)

    def wait_for_size(self):
        """A dialog grows with its controls, and its buttons move."""

        def is_steady():
            before = self.window.height
            self.catch_up()
            return self.window.height == before

        wait_for(is_steady, "the dialog to stop growing")

    def texts(self):
        return [widget.text for widget in self.window if widget.text]

    def wait_for_text(self, part):
        return wait_for(lambda: next((t for t in self.texts() if part in t), None), repr(part))

    def field(self, label):
        window = self.window
        # A table's column can have the same heading.
        labels = [w for w in window if w.text == label]
        found = next(w for w in labels if "GtkTreeView" not in {a.type for a in w.ancestors()})
        if found.target:
            return window.find(id=found.target)
        return next((w for w in found.parent if "ComboBox" in w.type), found.parent)

    def usable(self, label):
        return wait_for(lambda: self.window.find(text=label, sensitive=True), label)

    def press(self, label):
        """Uses the label's mnemonic."""
        self.desktop.keys(f"alt+{self.usable(label).key}")
        self.catch_up()

    def scroll_to(self, widget):
        """Turns the wheel over the settings until a widget is in sight, and returns it there."""
        for _ in range(20):
            widget = self.window.find(id=widget.id)
            frame = next((w for w in widget.ancestors() if w.type == "GtkScrolledWindow"), widget)
            above, below = frame.y - widget.y, widget.y + widget.height - frame.y - frame.height
            if max(above, below) <= 0:
                return widget
            turns = ["--repeat", max(above, below) // 70 + 1, "--delay", 0, 4 if above > 0 else 5]
            self.desktop.run("xdotool", "mousemove", frame.x + 3, frame.y + 30, "click", *turns)
            self.catch_up()
        raise AssertionError(f"the wheel does not reach {widget}")

    def use(self, label):
        """Clicks a button, which unlike its mnemonic acts at once."""
        self.desktop.click(self.scroll_to(self.usable(label)))
        self.catch_up()

    def with_tooltip(self, part):
        found = wait_for(lambda: next((w for w in self.window if part in (w.tooltip or "")), None))
        return self.scroll_to(found)

    def type(self, label, text, leave=True):
        self.reach(label)
        self.desktop.keys("ctrl+a", "BackSpace")
        self.desktop.run("xdotool", "type", "--delay", 1, "--", text)
        if leave:
            self.desktop.keys("Tab")
        self.catch_up()

    def reach(self, label):
        """Gives a control the focus: by its mnemonic, or with Tab if the letters ran out."""
        if self.usable(label).key:
            return self.press(label)
        if "Entry" in self.field(label).type or "Spin" in self.field(label).type:
            self.desktop.click(self.scroll_to(self.field(label)), 16)
            return self.catch_up()
        for _ in self.window:
            if any(widget.focus for widget in self.field(label)):
                return
            self.desktop.keys("Tab")
            self.catch_up()
        raise AssertionError(f"Tab does not reach {label}")

    def select(self, label, text):
        """Steps through a drop-down list."""
        self.reach(label)
        self.desktop.keys("Home")
        self.catch_up()
        while (shown := self.field(label).text) != text:
            self.desktop.keys("Down")
            wait_for(lambda shown=shown: self.field(label).text != shown, f"{text} in {label}")

    def settle(self, done="Computed on"):
        """Waits for the preview, and returns the status line."""
        self.catch_up()
        return self.wait_for_text(done)

    def preview(self):
        return self.window.find(type="GtkDrawingArea")

    def place(self, shape, x, y):
        """Where a pixel is in the preview, while that shows all of a picture of this shape."""
        view = self.preview()
        zoom = min(view.width / shape[1], view.height / shape[0], 32)
        across, down = zoom * (x + 0.5 - shape[1] / 2), zoom * (y + 0.5 - shape[0] / 2)
        return int(view.width / 2 + across), int(view.height / 2 + down)

    def click_pixel(self, shape, x, y, button=1):
        self.settle()
        self.desktop.click(self.preview(), *self.place(shape, x, y), button)

    def drag_pixels(self, shape, start, end):
        self.settle()
        self.desktop.drag(self.preview(), self.place(shape, *start), self.place(shape, *end))

    def rows(self):
        """The cells of the first table that is in sight."""
        table = wait_for(lambda: self.window.find(type="GtkTreeView"), "a table")
        return [line.split("\t")[:-1] for line in table.text.splitlines()]

    def answer(self, title):
        """Returns the window that the dialog has opened, with the focus."""
        window = wait_for(lambda: self.desktop.look(self.process).find(title=title), title)
        self.focus(window)
        return window

    def save_table(self, path):
        self.use("Save Table...")
        self.answer("Save Table")
        self.desktop.keys("ctrl+a")
        self.desktop.run("xdotool", "type", "--delay", 1, "--", path)
        self.catch_up()
        self.desktop.keys("Return")
        self.wait_for_text("Saved as")
        self.focus()

    def wait_for_preview(self, condition, what):
        """`condition` is given the preview's pixels, as they are on the screen."""
        wait_for(lambda: condition(self.desktop.screenshot(self.preview())), what)

    def reset(self):
        """Goes back to the defaults, whatever an earlier test has left."""
        self.wait_for_size()
        self.use("Reset")
        if self.desktop.gimp.three:
            label = "Reset to Factory Defaults"

            def is_offered():
                """The first preview's figures can move the button from under the click."""
                for _ in range(10):
                    if label in self.texts():
                        return True
                    self.catch_up()
                return self.use("Reset")

            wait_for(is_offered, label)
            self.use(label)
            wait_for(lambda: label not in self.texts(), "the choice of resets to close")
        self.wait_for_size()
        return self

    def expand(self, expander="Advanced", inside="Device"):
        if inside not in self.texts():
            self.press(expander)
            self.wait_for_text(inside)

    def save_preset(self, name):
        self.desktop.click(self.with_tooltip("Save these settings as a preset"))
        self.answer("Save Preset")
        self.desktop.run("xdotool", "type", name)
        self.desktop.keys("Return")
        self.wait_for_text("Saved as")
        self.focus()

    def close(self, button="OK"):
        """Returns once the plug-in has finished."""
        self.desktop.keys(f"alt+{self.usable(button).key}")
        wait_for(lambda: not is_running(self.process), "the plug-in to end")

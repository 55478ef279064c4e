"""Locales that need not be installed."""

import subprocess


def build_locale(folder, locale="de_DE"):
    """Returns the environment that uses it."""
    name = f"{locale}.UTF-8"
    subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", folder / name], check=True)
    return {"LOCPATH": folder, "LC_ALL": name, "LANGUAGE": locale[:2]}

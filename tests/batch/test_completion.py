"""What Tab offers in each shell, and what is suggested for a mistyped name."""

import os
import pty
import random
import re
import select
import shlex
import subprocess

import pytest

from support.batch import COMMAND
from support.registry import filters

FOLDER = COMMAND.parent


def in_bash(line, folder):
    words = re.findall(r"=|[^\s=]+", line) + [""] * line.endswith(" ")
    script = f"""
        . {shlex.quote(str(FOLDER / "tessera.bash"))}
        COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
        _tessera tessera {shlex.join([words[-1], words[-2]])}
        echo "${{COMPREPLY[@]}}"
    """
    return subprocess.check_output(["bash", "-c", script], cwd=folder, text=True).split()


def in_fish(line, folder):
    script = "source $argv[1]; complete --do-complete $argv[2]"
    command = ["fish", "--no-config", "-c", script, FOLDER / "tessera.fish", line]
    printed = subprocess.check_output(
        command, cwd=folder, text=True, env=os.environ | {"HOME": str(folder)}
    )
    return [row.split("\t")[0].split("=")[-1] for row in printed.splitlines()]


def in_zsh(line, folder):
    """Zsh completes only in its line editor, so this types there, and has it insert all."""
    (folder / ".zshrc").write_text(f"""
        fpath=({shlex.quote(str(FOLDER))} $fpath)
        autoload compinit; compinit -uD
        zstyle ':completion:*' completer _all_matches _complete
        zstyle ':completion:*:all-matches:*' insert true
        tell() {{ print -r -- $BUFFER > completed; exit }}
        zle -N tell; bindkey '^X' tell; PS1=ready
    """)
    ours, its = pty.openpty()
    environment = os.environ | {"ZDOTDIR": str(folder), "TERM": "xterm"}
    pipes = dict(stdin=its, stdout=its, stderr=its)
    with subprocess.Popen(["zsh", "-di"], cwd=folder, env=environment, **pipes) as shell:
        try:
            shown = b""
            while b"ready" not in shown:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 1000)
            os.write(ours, line.encode() + b"\t\x18")
            shell.wait(60)
        finally:
            shell.kill()
            os.close(ours)
            os.close(its)
    kept = len(line.split(" ")) - 1
    return [
        word.strip("=").split("=")[-1] for word in (folder / "completed").read_text().split()[kept:]
    ]


@pytest.mark.parametrize("complete", [in_bash, in_zsh, in_fish])
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("tessera ob", "objects"),
        ("tessera objects --min-s", "--min-size"),
        ("tessera count --toler", "--tolerance"),
        ("tessera objects --split --recu", "--recursive"),
        ("tessera sobel --output th", "thin-lines"),
        ("tessera hog --output=gl", "glyphs"),
        ("tessera walk --preset port", "portrait"),
        ("tessera ink --device bu", "builtin"),
    ],
)
def test_tab(complete, line, offered, tmp_path):
    assert complete(line, tmp_path) == [offered]


@pytest.mark.parametrize("complete", [in_bash, in_fish])
@pytest.mark.parametrize("name", filters())
def test_every_option_of_the_help_is_offered(tessera, complete, name, tmp_path):
    listed = re.findall(r"^  (--[-\w]+)", tessera(name, "--help").stdout, re.M)
    assert set(complete(f"tessera {name} --", tmp_path)) == {*listed, "--help"}


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("count --tolerence 4", "--tolerance"),
        ("count --colour=red", "--color"),
        ("objects --min_size 4", "--min-size"),
        ("objects -split", "--split"),
        ("objects --recurse", "--recursive"),
        ("count --tol 4", "--tolerance"),
        ("count --qiuet", "--quiet"),
        ("count --match treshold", "threshold"),
        ("count --within colr=red", "color"),
        ("objects --preset seed", "seeds"),
        ("object", "objects"),
        ("count --fish", None),
        ("count --" + "x" * 999, None),
    ],
    ids=lambda text: str(text)[:30],
)
def test_the_nearest_name_is_suggested(tessera, words, meant):
    result = tessera(*words.split(), "a.png")
    assert result.returncode == 2
    assert re.findall(r"Did you mean '(.*)'\?", result.stderr) == ([meant] if meant else [])


def test_swapped_letters_are_put_right_in_any_long_option(tessera):
    seeded = random.Random(1)
    for name, declared in filters().items():
        long = [p.name for p in declared.params if len(p.name) > 7 and not p.image_only]
        option = seeded.choice(long)
        at = seeded.choice([i for i in range(1, 6) if option[i] != option[i + 1]])
        typed = option[:at] + option[at + 1] + option[at] + option[at + 2 :]
        assert f"Did you mean '--{option}'?" in tessera(name, f"--{typed}", "a.png").stderr

"""The commands of "On a small server", as docs/hosting.md prints them, with every path moved into a temporary folder.

Nothing is installed and no user is made. As root, the site's user is `nobody`, if that user can read the checkout.
"""

import os
import pwd
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.server import ROOT
from tests.support.services import wait_until

pytestmark = pytest.mark.slow
SECTION = (ROOT / "docs/hosting.md").read_text().split("## On a small server")[1].split("\n## ")[0]
INSTALL, BACKUP_AND_RESTORE, ANOTHER_DISK = re.findall(r"```sh\n(.*?)```", SECTION, re.DOTALL)
FOLDERS = ["etc/systemd/system", "etc/caddy", "usr/local/bin", "var/lib", "mnt/disk", "root/clone/deploy"]
PACKAGES = [str(ROOT), sysconfig.get_path("purelib")]


def nobody_can_read(path):
    return subprocess.run(["test", "-r", path], user="nobody", extra_groups=[], check=False).returncode == 0


def sites_user():
    can_switch = os.geteuid() == 0 and all(map(nobody_can_read, PACKAGES))
    return "nobody" if can_switch else pwd.getpwuid(os.geteuid()).pw_name


def python_for(user, spare_folder):
    """Gives it with its variables. One that is installed in root's home is copied out."""
    if user != "nobody" or nobody_can_read(sys.base_prefix):
        return sys.executable, {}
    unused = shutil.ignore_patterns("site-packages", "test", "share", "include", "*.a", "*.opt-?.pyc")
    shutil.copytree(sys.base_prefix, spare_folder, symlinks=True, ignore=unused)
    return spare_folder / "bin/python3", {"LD_LIBRARY_PATH": f"{spare_folder}/lib"}


class Machine:
    def __init__(self, top):
        self.top, self.cwd, self.service = top, top / "root/clone", None
        self.user = sites_user()
        for folder in FOLDERS:
            (top / folder).mkdir(parents=True)
        subprocess.run(["chmod", "-R", "755", top], check=True)
        (top / "root").chmod(0o700)
        for file in (ROOT / "deploy").glob("[Ct]*"):
            (self.cwd / "deploy" / file.name).write_text(self.moved(file.read_text()))
        self.python, self.libraries = python_for(self.user, top / "python")
        self.variables = self.libraries | {"PATH": f"{top}/usr/local/bin:/usr/bin:/bin", "HOME": f"{top}/root"}

    def moved(self, text):
        text = re.sub(r"(?<![\w/])/(opt|etc|var/lib|usr/local|mnt|root)\b", lambda path: f"{self.top}{path[0]}", text)
        return re.sub(r'(-o |User=|", ")thinnai\b', rf"\g<1>{self.user}", text)

    def type(self, lines):
        for command in re.split(r"\n| && ", self.moved(lines).strip()):
            match shlex.split(command, comments=True):
                case ["apt" | "useradd", *_] | ["systemctl", "reload", "caddy"]:
                    pass
                case ["python3", "-m", "venv", folder]:
                    subprocess.run([self.python, "-m", "venv", "--without-pip", folder], check=True, umask=0o022)
                case [pip, "install", "."]:
                    self.link_the_checkout(Path(pip).parents[1])
                case ["systemctl", verb, *_, "thinnai@8000"]:
                    self.stop()
                    if verb != "stop":
                        self.start()
                case ["cd", folder]:
                    self.cwd = Path(folder)
                case ["thinnai", "createsuperuser"]:
                    self.succeeds(f"{command} --noinput --username asha --email asha@example.org")
                case _:
                    self.succeeds(command)

    def run(self, command):
        options = {"cwd": self.cwd, "env": self.variables, "capture_output": True, "text": True, "umask": 0o022}
        return subprocess.run(command, shell=True, check=False, **options)

    def succeeds(self, command):
        done = self.run(command)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def link_the_checkout(self, venv):
        (next(venv.glob("lib/*/site-packages")) / "thinnai.pth").write_text("\n".join(PACKAGES))
        script = f"#!{venv}/bin/python -B\nimport sys\nfrom config.ops.cli import main\nsys.exit(main())\n"
        (venv / "bin/thinnai").write_text(script)
        subprocess.run(["chmod", "-R", "a+rX", venv], check=True)
        (venv / "bin/thinnai").chmod(0o755)

    @property
    def unit(self):
        return dict(re.findall(r"(?m)^(\w+)=(.*)$", (self.top / "etc/systemd/system/thinnai@.service").read_text()))

    def start(self):
        """As the unit says, on any free port."""
        lines = [*self.unit["Environment"].split(), *Path(self.unit["EnvironmentFile"]).read_text().splitlines()]
        command, variables = self.unit["ExecStart"].replace("%i", "0").split(), dict(x.split("=", 1) for x in lines)
        variables |= self.libraries
        self.service = subprocess.Popen(command, cwd="/", env=variables, user=self.unit["User"], stdout=subprocess.PIPE)
        assert any(b"Ctrl+C" in line for line in self.service.stdout)

    def stop(self):
        if self.service:
            with self.service:
                self.service.kill()
        self.service = None

    def names(self):
        with closing(sqlite3.connect(self.top / "var/lib/thinnai/thinnai.sqlite3")) as database:
            return [name for (name,) in database.execute("SELECT username FROM accounts_user ORDER BY id")]


@pytest.fixture
def machine():
    if not shutil.which("systemd-analyze"):
        pytest.skip("Needs systemd-analyze: `apt install systemd`.")
    with tempfile.TemporaryDirectory(prefix="thinnai-machine-") as top:
        machine = Machine(Path(top))
        yield machine
        machine.stop()


def test_root_installs_backs_up_restores_and_moves_the_backups_as_the_manual_says(machine):
    machine.type(INSTALL)
    verified = machine.run(machine.moved("systemd-analyze verify /etc/systemd/system/thinnai@8000.service"))
    # It does not fail on a line that it cannot read. Its remark on `nobody` is about this test's stand-in.
    remarks = [line for line in verified.stderr.splitlines() if "thinnai" in line and "user nobody" not in line]
    assert (verified.returncode, remarks) == (0, [])

    back_up, restore = BACKUP_AND_RESTORE.split("systemctl stop")
    machine.type(back_up)
    assert (machine.top / "root/site.backup").stat().st_mode & 0o077 == 0
    assert "exists" in machine.run("thinnai backup site.backup").stderr
    machine.succeeds("thinnai createsuperuser --noinput --username ben --email ben@example.org")
    assert machine.names() == ["asha", "ben"]
    machine.type(f"systemctl stop{restore}")
    assert machine.names() == ["asha"]
    assert sorted(path.name for path in (machine.top / "root").iterdir()) == ["clone", "site.backup"]

    machine.type(ANOTHER_DISK)
    wait_until(lambda: list(machine.top.glob("mnt/disk/thinnai/*.backup")))
    # "strict" would leave that folder read-only.
    assert machine.unit["ProtectSystem"] == "full"
    assert {path.owner() for path in (machine.top / "var/lib/thinnai").iterdir()} == {machine.user}

    with (machine.top / "etc/thinnai.env").open("a") as file:
        file.write('# A comment\nTHINNAI_EMAIL_FROM="Amma & $Appa <a@example.org>"\n')
    settings = machine.succeeds("thinnai diffsettings")
    assert "'Amma & $Appa <a@example.org>'" in settings
    assert f"COMMAND = '{machine.top}/usr/local/bin/thinnai'" in settings
    if machine.user == "nobody":
        as_root = machine.run(machine.moved("THINNAI_DATA_DIR=/var/lib/thinnai /opt/thinnai/bin/thinnai check"))
        assert "is another user's" in as_root.stderr

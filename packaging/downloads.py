"""Packs the frozen app in each system's way, and signs it if there is a key."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from identity import NAME, VERSION

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"


def run(*command: str | Path) -> None:
    # Not check=True, whose message would show the passwords among the arguments.
    if subprocess.call(command):
        sys.exit(f"{Path(command[0]).name} failed. The cause is shown above.")


def _download(system: str, ending: str) -> Path:
    return DIST / f"{NAME}-{VERSION}-{system}-{platform.machine().lower()}{ending}"


def linux_archive(app: Path) -> list[Path]:
    def as_nobodys(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
    path = _download("linux", ".tar.xz")
    with tarfile.open(path, "w:xz", preset=2) as archive:  # higher presets take minutes
        archive.add(app, NAME, filter=as_nobodys)
    return [path]


def windows_downloads(app: Path) -> list[Path]:
    _sign_for_windows(*app.glob("*.exe"))
    portable = Path(shutil.make_archive(str(_download("windows", "")), "zip", DIST, NAME))
    compiler = _windows_tool("ISCC", "Inno Setup 6")
    if compiler is None:
        print("Inno Setup 6 is not installed, so there is a zip but no installer.")
        return [portable]
    installer = _download("windows", "-setup.exe")
    run(
        compiler,
        "/Q",
        f"/DVersion={VERSION}",
        f"/DApp={app}",
        f"/DIcon={HERE.parent / 'build' / NAME / 'icon.ico'}",
        f"/O{DIST}",
        f"/F{installer.stem}",
        HERE / "windows" / "installer.iss",
    )
    _sign_for_windows(installer)
    return [portable, installer]


def _windows_tool(name: str, folder: str) -> str | Path | None:
    programs = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"))
    return shutil.which(name) or max(programs.glob(f"{folder}/{name}.exe"), default=None)


def _sign_for_windows(*programs: Path) -> None:
    if certificate := os.environ.get("WINDOWS_CERTIFICATE_FILE"):
        tool = _windows_tool("signtool", "Windows Kits/10/bin/*/x64")
        if tool is None:
            sys.exit("Signing needs signtool, from the Windows SDK.")
        key = "/f", certificate, "/p", os.environ["WINDOWS_CERTIFICATE_PASSWORD"]
        stamp = "/tr", "http://timestamp.digicert.com", "/td", "sha256"
        run(tool, "sign", "/fd", "sha256", *key, *stamp, *programs)


def macos_image(app: Path) -> list[Path]:
    """PyInstaller has signed the app already."""
    image = _download("macos", ".dmg")
    with tempfile.TemporaryDirectory() as folder:
        run("ditto", app, Path(folder, app.name))
        Path(folder, "Applications").symlink_to("/Applications")
        contents = "-volname", NAME, "-srcfolder", folder
        run("hdiutil", "create", "-ov", "-format", "ULMO", *contents, image)
    if signer := os.environ.get("MACOS_SIGNING_IDENTITY"):
        run("codesign", "--timestamp", "--sign", signer, image)
        if account := os.environ.get("APPLE_ID"):
            team, password = os.environ["APPLE_TEAM_ID"], os.environ["APPLE_APP_PASSWORD"]
            login = "--apple-id", account, "--team-id", team, "--password", password
            run("xcrun", "notarytool", "submit", image, "--wait", *login)
            run("xcrun", "stapler", "staple", image)  # fails unless Apple accepted it
    return [image]

import shutil
import subprocess
import sys
from pathlib import Path


def test_pip_installs_a_clean_copy_with_its_types(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(Path(__file__).parents[1], source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    flags = ["--quiet", "--no-index", "--no-build-isolation", "--no-deps", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, source], check=True)
    program = "import steppe; steppe.connect, steppe.envs.BandEnv; print(steppe.__file__)"
    imported = subprocess.check_output(
        [sys.executable, "-c", program], env={"PYTHONPATH": str(site)}, cwd=site, text=True
    )
    assert Path(imported.strip()).parent == site / "steppe"
    assert (site / "steppe/py.typed").exists()
    assert sorted(path.name for path in site.iterdir()) == ["steppe", "steppe-0.1.0.dist-info"]

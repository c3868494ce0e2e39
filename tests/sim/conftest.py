import pytest

from sim import Rules


@pytest.fixture
def patched_rules(tmp_path):
    """Rules with a patch file of this text."""

    def rules(text):
        path = tmp_path / "overlay.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Rules(path)

    return rules

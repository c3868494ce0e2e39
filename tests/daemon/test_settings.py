import re
import tomllib

import pytest
from msgspec.structs import replace

from daemon import PlayerSettings, load_settings, settings_path
from daemon.settings import TEMPLATE, ExecuteSettings
from sim import TapsterError

TEXT = '# mine\nlogs = \'C:\\Spiele\\炉石\\Logs\'\nhotkey = "ctrl+alt+s"\nnight_time = "4:05"\nnight_minutes = 2\n'


def test_a_missing_file_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path) == PlayerSettings()


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_bom_and_crlf_read_the_same(tmp_path, bom, newline):
    settings_path(tmp_path).write_bytes((bom + TEXT.replace("\n", newline)).encode())
    expected = PlayerSettings(logs="C:\\Spiele\\炉石\\Logs", hotkey="ctrl+alt+s", night_time="4:05", night_minutes=2)
    assert load_settings(tmp_path) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"hotkey = f8", "line 1"),
        (b'hotky = "f8"', "hotky"),
        (b'night_time = "25:00"', "25:00"),
        (b"night_minutes = -1", "night_minutes"),
        (b"night_minutes = nan", "night_minutes"),
        (b"logs = 3", "logs"),
        (b"[shop_keys]\nreroll = 'r'", "reroll"),
        (b"[execute]\nstop = ''", "stop"),
        (b"[execute]\nenabled = true", "enabled"),
        (b"[teacher]\nurl = 'my-server/v1'", "teacher.url"),
        ("logs = 'Spiele für mich'".encode("cp1252"), "UTF-8"),
        (b'logs = "C:\\Games"', "write it as: logs = 'C:"),
        (b"hotkey = 'a'\nHotkey = 'b'", "`hotkey` is given twice"),
    ],
)
def test_a_broken_file_gets_one_line_with_the_cause(tmp_path, content, cause):
    settings_path(tmp_path).write_bytes(content)
    with pytest.raises(TapsterError) as failure:
        load_settings(tmp_path)
    message = str(failure.value)
    assert cause in message and "settings.toml" in message and "\n" not in message


def test_the_template_explains_every_setting_and_shows_the_true_defaults(tmp_path):
    text = TEMPLATE.read_text(encoding="utf-8")
    settings_path(tmp_path).write_text(text)
    assert load_settings(tmp_path) == PlayerSettings()
    settings_path(tmp_path).write_text(text := re.sub(r"(?m)^# (\w+ = )", r"\1", text))
    shown, loaded = tomllib.loads(text), load_settings(tmp_path)
    assert set(shown) == set(PlayerSettings.__struct_fields__)
    assert set(shown["execute"]) == set(ExecuteSettings.__struct_fields__)
    assert set(shown["teacher"]) == set(loaded.teacher.__struct_fields__)
    loaded = replace(loaded, teacher=replace(loaded.teacher, url=None, model=""))
    assert (
        replace(
            loaded,
            season=None,
            card_data=None,
            logs=None,
            wine_prefix=None,
            shop_keys={},
            execute=replace(loaded.execute, places={}),
        )
        == PlayerSettings()
    )


@pytest.mark.parametrize(
    ("settings", "clashes"),
    [
        (PlayerSettings(), False),
        (PlayerSettings(hotkey="F9"), True),
        (PlayerSettings(hotkey="ctrl + f9"), True),
        (PlayerSettings(shop_keys={"buy": ("1", "F9")}), True),
        (PlayerSettings(execute=ExecuteSettings(hotkey="ctrl+f8")), False),
        (PlayerSettings(execute=ExecuteSettings(hotkey="shift+esc")), True),
    ],
)
def test_no_other_key_may_make_a_move(settings, clashes):
    assert bool(settings.key_clash()) == clashes

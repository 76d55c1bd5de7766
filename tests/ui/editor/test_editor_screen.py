"""The editor, driven through its window."""

import threading

import pytest

import lolo
from lolo.editor import paths
from lolo.editor.document import Document
from lolo.editor.toolbox import Tool
from lolo.files.pack import reading as packs
from lolo.files.pack.reading import load_pack
from lolo.play.input.controls import key_label
from lolo.rules.ideas import IDEAS
from lolo.rules.registry import KINDS, POWERS
from tests.doc_examples import DOCS
from tests.rooms import room_text, sketch
from tests.systems import needs_links

TEXT = "# Mine\n" + room_text("@ . H C/. . . ./. . . .", 'name = "Yard"\ndoor = 3')


@pytest.fixture
def path(tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms" / "yard.toml").write_text(TEXT)
    return tmp_path / "rooms" / "yard.toml"


@pytest.fixture
def editor(ui, path):
    from lolo.ui.toolkit.screen import Screen

    ui.show(Screen(ui.window))
    return opened(ui, Document.open(path))


def opened(ui, document=None):
    from lolo.ui.editor.screen import EditorScreen

    editor = ui.show(EditorScreen(ui.window, document))
    ui.frames()
    return editor


def at(editor, column, row):
    box = editor.canvas.view.tile_box(column, row)
    return box.centre_x, box.centre_y


def answer(ui, label):
    ui.click(ui.widget(label))
    ui.frames()


def looked(ui):
    ui.until(lambda: type(ui.top).__name__ != "FolderSearch")


def settle(ui, editor):
    ui.until(lambda: editor.workspace.solvability.status != "searching")


def test_every_kind_is_in_the_palette_with_its_name_its_rule_and_its_key(ui, editor):
    for kind in KINDS.values():
        choice = ui.widget(kind.title)
        ui.click(choice)
        assert editor.toolbox.brush.kind is kind and choice.in_use()
        assert kind.title in ui.texts() and kind.rule in editor.tooltip(*ui.window.pointer)
    for kind in KINDS.values():
        ui.type(kind.symbol[0].lower())
        assert editor.toolbox.brush.kind is kind
    assert editor.toolbox.cursor is None  # W, A, S and D moved nothing


def test_every_tool_has_a_key_and_the_list_shows_every_other_key(ui, editor):
    for tool in Tool:
        ui.type(ui.widget(tool.value.title()).key)
        assert editor.toolbox.tool is tool
    ui.tap("f1")
    assert {each.words for group in editor.keymap.values() for each in group} - {""} <= set(ui.texts())


def test_the_ghost_snaps_to_the_tile_under_the_pointer_and_changes_nothing(ui, editor):
    box, scale = editor.canvas.view.tile_box(1, 1), ui.window.painter.scale
    inside = [edge * scale for edge in (box.x + 6, box.y + 6, box.right - 6, box.bottom - 6)]
    bare = ui.screenshot().crop(inside)
    ui.point(box.x + 1, box.y + 1)
    ghost = ui.screenshot().crop(inside)
    ui.point(box.right - 1, box.bottom - 1)
    assert ghost != bare and ghost == ui.screenshot().crop(inside)
    assert not editor.workspace.document.has_unsaved_work


def test_a_room_can_be_drawn_with_keys_alone(ui, editor):
    ui.type("t")
    ui.tap("down")
    ui.down("enter")
    ui.tap("left", "down")
    ui.up("enter")
    ui.tap("left")
    assert [[tile.terrain.symbol for tile in row] for row in editor.workspace.room.rows[1:]] == [
        [*".TT."],
        [*".T.."],
    ]


def test_the_walls_and_the_door_move_by_mouse(ui, editor):
    ui.click(*at(editor, 1, -1))
    ui.click(ui.widget("Resize"))
    ui.draw()
    ui.click(next(each for each in editor.widgets if each.visible and "Adds a column" in each.tooltip))
    assert (editor.workspace.room.width, editor.workspace.room.door) == (5, 1)


def test_the_form_is_one_step_of_undo(ui, editor):
    before = editor.workspace.room
    ui.tap("f2")
    ui.type(" of Stone")
    ui.tap("tab")
    ui.type("Me")
    for label in ("Fog", "Add hammer", "Add bridge"):
        answer(ui, label)
    hammer = ui.widget("Hammer").box
    ui.click(hammer.right - 8, hammer.centre_y)
    ui.tap("left", "escape")
    room = editor.workspace.room
    assert (room.name, room.author, room.sight, room.powers) == (
        "Yard of Stone",
        "Me",
        "fog",
        (("bridge", 0),),
    )
    ui.tap("ctrl+z")
    assert editor.workspace.room == before


def test_the_badge_follows_the_edits_and_shows_a_win(ui, editor):
    settle(ui, editor)
    answer(ui, "Can be won")
    assert lolo.run(editor.workspace.room, ui.top.replay.actions).won
    ui.tap("escape", "f8")
    settle(ui, editor)
    ui.frames()
    ui.drag(at(editor, 1, 0), at(editor, 1, 2))
    assert ui.says("Not known yet")
    settle(ui, editor)
    ui.frames()
    assert ui.says("Cannot be won") and ui.says("That edit broke the stored solution")


def test_the_review_is_one_click_away_and_the_badge_goes_on_after_it(ui, editor):
    ui.type("e")
    ui.click(*at(editor, 0, 2))
    answer(ui, "Review")
    ui.until(lambda: ui.top.answer)
    assert ui.says("framer at [0, 2]")
    ui.tap("escape")
    settle(ui, editor)
    assert ui.says("Can be won")


def test_a_shortcut_that_the_review_finds_can_be_watched(ui, editor):
    editor.workspace.store_solution("D4 R6 L6 U4 R6 U")
    ui.tap("f7")
    ui.until(lambda: ui.top.answer)
    ui.click(next(row for row in ui.top.focus.rows if getattr(row, "detail", "") == "Watch it"))
    assert ui.top.replay.actions == "RRRRRRU"


def win(ui):
    test = ui.top
    ui.down("right")
    ui.until(lambda: test.game.state.has_jewel)
    ui.up("right")
    ui.down("up")
    ui.until(lambda: ui.top is not test)
    ui.up("up")


@pytest.mark.parametrize("choice", ["Store it", "Not now"])
def test_winning_a_play_test_keeps_the_draft_and_offers_the_solution(ui, editor, choice):
    ui.click(*at(editor, 0, 2))
    draft = editor.workspace.room
    ui.tap("f5")
    win(ui)
    answer(ui, choice)
    room = editor.workspace.room
    assert ui.top is editor and room._replace(solution="") == draft
    assert lolo.run(room, room.solution).won == (choice == "Store it")
    ui.tap("ctrl+z", "ctrl+z")
    assert not editor.workspace.document.has_unsaved_work


def test_one_key_leaves_a_play_test_and_an_unfinished_room_says_what_it_needs(ui, editor):
    ui.tap("f5")
    assert ui.top is not editor
    ui.tap("f5")
    ui.click(*at(editor, 0, 0), button="right")
    ui.tap("f5")
    assert ui.top is editor and ui.says("cannot be played yet. Place Lolo.")


def open_first(ui):
    ui.tap("ctrl+o")
    looked(ui)
    ui.tap("enter")


def paste_code(ui):
    ui.window.copy(lolo.share_code(sketch("@ C")))
    ui.tap("ctrl+v")


def close_during_a_play_test(ui):
    ui.tap("f5")
    ui.window.on_close()


WAYS_OUT = {
    "new": lambda ui: ui.tap("ctrl+n"),
    "open": open_first,
    "a pasted code": paste_code,
    "leave": lambda ui: ui.tap("escape", "up", "enter"),
    "close": lambda ui: ui.window.on_close(),
    "close during a play-test": close_during_a_play_test,
}


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("choice", ["Save", "Discard"])
def test_every_way_out_asks_about_unsaved_work(ui, editor, path, way, choice):
    ui.click(*at(editor, 0, 2))
    document, draft = editor.workspace.document, editor.workspace.room
    ui.frames()
    WAYS_OUT[way](ui)
    assert ui.says("Save your changes?")
    ui.tap("escape")
    assert ui.top is editor and editor.workspace.document is document and document.room == draft
    WAYS_OUT[way](ui)
    answer(ui, choice)
    assert editor not in ui.window.screens or editor.workspace.document is not document
    assert (lolo.load_room(path) == draft) == (choice == "Save")
    assert list(paths.drafts_folder().glob("*")) == []


def test_a_way_out_is_not_taken_if_saving_is_cancelled_or_fails(ui, path):
    editor = opened(ui)
    ui.click(*at(editor, 0, 0))
    ui.window.on_close()
    answer(ui, "Save")
    ui.tap("escape")
    assert ui.top is editor
    ui.window.on_close()
    answer(ui, "Save")
    ui.type(str(path / "below-a-file"))
    ui.tap("enter")
    assert ui.says("Not saved") and not ui.window.closed


def test_save_as_asks_before_it_replaces_another_file(ui, editor, path):
    path.with_name("other.toml").write_text("precious")
    ui.tap("ctrl+shift+s")
    ui.type("other")
    ui.tap("enter")
    assert ui.says("already exists")
    ui.tap("escape")
    assert path.with_name("other.toml").read_text() == "precious"


def test_a_text_editors_changes_appear_and_never_cost_unsaved_work(ui, editor, path):
    path.write_text(TEXT.replace("Yard", "Court"))
    ui.wait(0.5)
    assert editor.workspace.room.name == "Court"
    ui.click(*at(editor, 0, 2))
    path.write_text(TEXT.replace("Yard", "Hall"))
    ui.wait(0.5)
    answer(ui, "Keep mine")
    ui.tap("ctrl+s")
    assert ui.says("has changed on disk") and "Hall" in path.read_text()
    answer(ui, "Replace it")
    assert lolo.load_room(path) == editor.workspace.room
    path.write_text("map = [")
    ui.wait(0.5)
    assert ui.says("cannot be read. yard.toml:1:") and editor.workspace.room.name == "Court"


def test_tiles_and_codes_go_through_the_clipboard(ui, editor):
    ui.tap("ctrl+c")
    code = ui.window.paste()
    assert lolo.load_room(code) == editor.workspace.room
    ui.type("7")
    ui.drag(at(editor, 1, 0), at(editor, 2, 0))
    ui.tap("ctrl+x")
    assert ui.window.paste() == ". H\n"
    ui.point(*at(editor, 0, 2))
    ui.tap("ctrl+v")
    assert [(x, y) for x, y, tile in editor.workspace.room.tiles() if tile.thing is KINDS["heart"]] == [
        (1, 2)
    ]
    for bad, why in [(code[:-3], "damaged"), (code + "a" * 20_000, "too long")]:
        ui.window.copy(bad)
        ui.tap("ctrl+v")
        assert ui.says(why)
        ui.tap("escape")


def test_the_list_of_rooms_shows_names_and_says_which_cannot_be_read(ui, editor, path):
    path.with_name("broken.toml").write_text("map = [")
    ui.tap("ctrl+o")
    looked(ui)
    ui.draw()
    assert {"Yard", "broken.toml", "Cannot be read"} <= set(ui.texts())
    ui.tap("left", "enter")
    assert ui.says("broken.toml:1:")


@pytest.mark.parametrize(
    "text",
    [
        'door = 99\nmap = "@ @ C C"',
        'door = -5\nmap = "@ X C"',
        'map = "@ 1 C"\n[legend]\n1 = { kind = "gol", on = "water" }',
        'powers = [{ kind = "arrow", hearts = 900 }, { kind = "hammer", hearts = -1 }]\nmap = "@ C"',
        'solution = "R2 oops"\nmystery = 1\nmap = "@ ? C"',
        'name = "\\u001b[2J\\n<b>"\nhint = "one\\ntwo"\nsolution = "W"\nmap = "@ M C"',
    ],
)
def test_a_file_with_mistakes_shows_them_and_every_key_still_works(ui, path, text):
    path.write_text(text)
    editor = opened(ui, Document.open(path))
    assert editor.workspace.problems and ui.says(editor.workspace.problems[0].words[:12])
    for key in ("f2", "f5", "f6", "f7", "f9", "f4", "ctrl+c", "ctrl+o", "ctrl+p", "ctrl+s"):
        ui.tap(key)
        looked(ui)
        ui.until(lambda: getattr(ui.top, "answer", True))
        ui.window.pop_to(editor)
        settle(ui, editor)
    assert path.read_text() == text


def test_a_symbol_that_could_not_be_read_is_not_saved_as_floor_unasked(ui, path):
    path.write_text('map = "@ ? . C"')
    editor = opened(ui, Document.open(path))
    ui.click(*at(editor, 2, 0))
    ui.tap("ctrl+s")
    assert ui.says("unknown symbol '?'") and "?" in path.read_text()
    answer(ui, "Save anyway")
    assert path.read_text() == 'map = "@ . # C"' and editor.workspace.problems == []


def test_a_crash_leaves_the_very_last_edit_to_be_restored(ui, editor):
    ui.click(*at(editor, 0, 2))
    assert "draft is safe" in editor.on_crash()
    again = opened(ui)
    answer(ui, "Restore")
    assert again.workspace.room == editor.workspace.room and again.workspace.document.has_unsaved_work


@pytest.mark.parametrize(("key", "dialog"), [("ctrl+o", "OpenDialog"), ("ctrl+p", "PackDialog")])
def test_a_slow_folder_does_not_stop_the_window_and_can_be_given_up(ui, editor, monkeypatch, key, dialog):
    answered, find_files = threading.Event(), packs.find_files
    monkeypatch.setattr(packs, "find_files", lambda *given: answered.wait(20) and find_files(*given))
    ui.tap(key)
    ui.frames(20)
    assert ui.says("Looking for rooms")
    ui.tap("escape")
    ui.window.pop_to(editor)
    ui.tap(key)
    answered.set()
    looked(ui)
    assert [type(screen).__name__ for screen in ui.window.screens[-2:]] == ["EditorScreen", dialog]
    assert ui.says("Yard")


def test_a_pack_that_cannot_be_read_says_why(ui, editor, path):
    path.with_name("pack.toml").write_text("nmae = 'x'")
    ui.tap("ctrl+p")
    looked(ui)
    assert ui.says("did you mean 'name'?")


@needs_links
def test_a_link_out_of_a_pack_is_neither_shown_nor_opened(ui, editor, path, tmp_path):
    (tmp_path / "private.toml").write_text(TEXT.replace("Yard", "Private"))
    path.with_name("zoo.toml").symlink_to(tmp_path / "private.toml")
    assert paths.rooms_in(path.parent) == [path]
    ui.tap("ctrl+p")
    looked(ui)
    ui.tap("down", "enter")
    assert ui.says("outside the pack") and not ui.says("Private") and editor.workspace.document.path == path


def test_a_pack_is_ordered_and_written(ui, editor, path):
    for name in "ab":
        path.with_name(f"{name}.toml").write_text(TEXT)
    ui.tap("ctrl+p")
    looked(ui)
    ui.tap("shift+up", "n", "f2")
    ui.type("Attic")
    ui.tap("enter", "t")
    ui.draw()
    start = ui.widget("b").box
    ui.drag((start.centre_x, start.centre_y), (start.centre_x, start.y - 5))
    ui.window.on_close()
    answer(ui, "Save")
    assert ui.window.closed
    first, second = load_pack(path.parent).floors
    assert (first.rooms, second.name, second.rooms) == (("a.toml",), "Attic", ("b.toml", "yard.toml"))
    assert second.theme


def test_a_fast_drag_puts_a_room_under_the_pointer_and_is_undone_at_once(ui, editor, path):
    for name in "abcde":
        path.with_name(f"{name}.toml").write_text(TEXT)
    ui.tap("ctrl+p")
    looked(ui)

    def drag(*labels):
        ui.drag(*((ui.widget(label).box.centre_x, ui.widget(label).box.centre_y) for label in labels))
        return "".join(name[0] for name in ui.top.pack.rooms)

    assert drag("a", "e") == "bcdeay"
    assert drag("yard", "b", "d") == "bcydea"
    ui.tap("ctrl+z")
    assert drag("b") == "bcdeay"


def test_nothing_is_pasted_or_blamed_when_the_clipboard_does_not_answer(ui, editor, monkeypatch):
    def silent():
        raise TimeoutError

    monkeypatch.setattr(ui.window, "get_clipboard_text", silent)
    for keys in (["ctrl+v"], ["ctrl+shift+v"], ["f2", "ctrl+a", "ctrl+v"]):
        ui.window.toasts.shown.clear()
        ui.tap(*keys)
        (toast,) = ui.window.toasts.shown
        assert "does not answer" in toast.text
    assert editor.workspace.room.name == "Yard"


def test_the_form_sets_the_note_the_par_and_the_idea_and_a_crash_keeps_them(ui, editor, path):
    ui.tap("f2", "tab", "tab", "tab")
    ui.type("Mind the step")
    ui.tap("tab")
    ui.type("1x2")
    for label in ("Raft", "Egg", "Medusa", "Egg"):
        answer(ui, label)
    editor.on_crash()
    again = opened(ui)
    answer(ui, "Restore")
    ui.tap("ctrl+s")
    room = lolo.load_room(path)
    assert (room.note, room.par, room.requires) == ("Mind the step", 12, ("raft", "medusa"))
    assert again.workspace.room == room


def test_the_form_offers_every_idea_and_every_power(ui, editor):
    ui.tap("f2")
    assert all(ui.widget(f"Add {name}").box.right < ui.widget("Raft").box.x for name in POWERS)
    for row in ui.widget("Raft").menu.rows:
        row.activate()
    assert editor.workspace.room.requires == tuple(IDEAS)


def test_the_shortest_win_is_watched_stored_and_made_the_par(ui, editor):
    editor.workspace.toolbox.change(editor.workspace.room._replace(solution="D2 U2 R6 U", par=8))
    settle(ui, editor)
    assert ui.says("misses the par of 8")
    answer(ui, "Shortest")
    ui.until(lambda: ui.top.answer)
    assert ui.says("It takes 7 steps, and it is proved") and ui.says("stored solution takes 11 steps")
    answer(ui, "Watch it")
    assert ui.top.replay.actions == "RRRRRRU"
    ui.tap("escape")
    answer(ui, "Store it and set par")
    assert (editor.workspace.room.solution, editor.workspace.room.par) == ("R6 U", 7)
    settle(ui, editor)
    assert ui.says("Par: 7 steps")
    ui.tap("ctrl+z")
    assert (editor.workspace.room.solution, editor.workspace.room.par) == ("D2 U2 R6 U", 8)


def test_a_lost_room_shows_its_best_attempt_until_the_next_edit(ui):
    editor = opened(ui, Document(sketch("@ . H # H/C . . . #")))
    box, scale = editor.canvas.view.tile_box(1, 0), ui.window.painter.scale
    on_the_way = [edge * scale for edge in (box.x, box.y, box.right, box.bottom)]
    bare = ui.screenshot().crop(on_the_way)
    settle(ui, editor)
    assert ui.says("takes 1 of 2 hearts") and "heart at [4, 0]" in editor.tooltip(*at(editor, 4, 0))
    assert ui.screenshot().crop(on_the_way) != bare
    answer(ui, "Watch the best attempt")
    assert lolo.run(editor.workspace.room, ui.top.replay.actions).hearts_left == 1
    ui.tap("escape")
    ui.click(*at(editor, 3, 0), button="right")
    ui.point(0, 0)
    assert not ui.says("best attempt") and ui.screenshot().crop(on_the_way) == bare


@pytest.mark.parametrize(
    ("idea", "drawing"), [("raft", "@ + . C/. S ~ ."), ("medusa", ". . . C/M E . H/T . . @")]
)
def test_a_win_without_a_required_idea_can_be_watched_to_its_end(ui, idea, drawing):
    opened(ui, Document(sketch(drawing)._replace(requires=(idea,))))
    ui.tap("f7")
    ui.until(lambda: ui.top.answer)
    ui.click(next(row for row in ui.top.focus.rows if f"without {IDEAS[idea]}" in row.label))
    replay = ui.top.replay
    assert lolo.run(replay.room, replay.actions).won
    assert idea not in {tile.thing.name for _, _, tile in replay.room.tiles() if tile.thing}


def test_a_packs_words_are_set_outlive_a_crash_and_are_saved(ui, editor, path):
    ui.tap("ctrl+p")
    looked(ui)
    for key, texts in (("f3", ["Garden", "Me", "Short walks."]), ("f2", ["Lawn", "It was dawn."])):
        ui.tap(key)
        for text in texts:
            ui.type(text)
            ui.tap("tab")
        ui.tap("escape")
    assert "pack are safe" in ui.top.on_crash()
    ui.window.pop_to(editor)
    opened(ui)
    answer(ui, "Restore")
    ui.tap("ctrl+s", "escape")
    pack = load_pack(path.parent)
    assert (pack.name, pack.author, pack.description) == ("Garden", "Me", "Short walks.")
    assert (pack.floors[0].name, pack.floors[0].story) == ("Lawn", "It was dawn.")
    assert list(paths.drafts_folder().glob("*")) == []


def test_a_floor_is_made_a_side_wing_and_an_ordinary_floor_again(ui, editor, path):
    ui.tap("ctrl+p")
    looked(ui)
    ui.tap("n")
    for key, is_wing in (("w", True), ("ctrl+z", False), ("ctrl+y", True), ("w", False)):
        ui.tap(key, "ctrl+s")
        assert load_pack(path.parent).floors[-1].wing == ui.says("wing · ") == is_wing
        assert not ui.top.pack.floors[0].wing


@pytest.mark.parametrize("solution", ["R6 U", ""])
def test_a_pack_is_saved_as_a_zip_with_or_without_its_solutions(ui, editor, path, tmp_path, solution):
    editor.workspace.store_solution("R6 U")
    ui.tap("ctrl+s", "ctrl+p")
    looked(ui)
    ui.tap("f3")
    ui.type("My Garden")
    ui.tap("enter", "ctrl+e")
    if not solution:
        answer(ui, "With the solutions")
    answer(ui, "Save the .zip")
    pack = load_pack(tmp_path / "my-garden.zip")
    assert (pack.name, [pack.load(room).solution for room in pack.rooms]) == ("My Garden", [solution])


def test_a_zip_never_replaces_another_kind_of_file(ui, editor, tmp_path):
    (tmp_path / "rooms.zip").write_text("precious")
    ui.tap("ctrl+p")
    looked(ui)
    ui.tap("ctrl+e", "enter")
    answer(ui, "Replace it")
    assert ui.says("Not saved") and (tmp_path / "rooms.zip").read_text() == "precious"


def test_ctrl_s_in_a_form_saves_what_was_typed(ui, editor, path):
    ui.tap("f2", "tab")
    ui.type("Ann")
    ui.tap("ctrl+s")
    assert ui.top is editor and Document.open(path).room.author == "Ann"


def test_every_idea_is_on_show_without_scrolling(ui, editor):
    ui.tap("f2")
    assert {"Half Cover", "Basilisk"} <= set(ui.texts())


def test_a_dark_room_shades_what_neither_lolo_nor_a_lamp_shows(ui):
    editor = opened(ui, Document(sketch("@ C # . ./. . # . ./. . # . .", 'sight = "dark"')))

    def brightness(column, row):
        ui.point(0, 0)
        painter, (x, y) = ui.window.painter, at(editor, column, row)
        pixel = (x - painter.bounds.x) * painter.scale, (y - painter.bounds.y) * painter.scale
        return sum(ui.screenshot().getpixel(pixel))

    hidden, seen = brightness(4, 2), brightness(1, 2)
    ui.type(";")
    ui.click(*at(editor, 4, 0))
    assert 0 < hidden < 0.8 * brightness(4, 2) and brightness(1, 2) == seen


def test_the_list_has_the_designers_packs_and_every_built_in_room_as_a_copy(ui, editor):
    cellar = paths.packs_folder() / "cellars" / "gate.toml"
    cellar.parent.mkdir(parents=True)
    cellar.write_text(TEXT)
    ui.tap("ctrl+o")
    looked(ui)
    answer(ui, "My packs")
    looked(ui)
    assert ui.top.grid.paths == [cellar]
    answer(ui, "Built in")
    looked(ui)
    assert any("undercroft" in each.parts for each in ui.top.grid.paths)
    ui.tap("end", "enter")
    assert editor.workspace.document.path is None and ui.says("a copy of the built-in room")


def test_the_guide_names_every_key(editor):
    guide = (DOCS / "designing.md").read_text("utf-8")
    keys = [each.cap for group in editor.keymap.values() for each in group if each.words]
    assert [key for key in keys if f"`{key_label(key)}`" not in guide] == []

"""One random key, click, drag or turn of the wheel, for tests that send thousands."""


def send_random_event(ui, random, keys, characters):
    """Half of the clicks land on a widget, since most of a screen is none."""

    def somewhere():
        boxes = [each.box for each in ui.top.widgets if each.visible]
        if boxes and random.random() < 0.5:
            box = random.choice(boxes)
            return random.uniform(box.x, box.right), random.uniform(box.y, box.bottom)
        return random.uniform(-5, 645), random.uniform(-5, 365)

    match random.randrange(12):
        case 0 | 1 | 2:
            ui.click(*somewhere())
        case 3:
            ui.drag(somewhere(), somewhere(), button=random.choice(["left", "left", "middle", "right"]))
        case 4:  # a key in the middle of a drag
            start, end = ui._pixel(*somewhere()), ui._pixel(*somewhere())
            ui.window.on_mouse_press(*start, 1, 0)
            ui.window.on_mouse_drag(*end, 0, 0, 1, 0)
            ui.tap(random.choice(keys))
            ui.window.on_mouse_release(*end, 1, 0)
        case 5:
            ui.scroll(*somewhere(), random.choice([-3, -1, 0.3, 2]))
        case 6:
            ui.type(random.choice(characters))
        case 7:
            ui.point(*somewhere())
            ui.top.tooltip(*ui.window.pointer)
        case _:
            ui.tap(random.choice(keys))
    ui.window.on_update(random.choice([0, 1 / 60, 0.2]))
    if random.random() < 0.2:
        ui.draw()

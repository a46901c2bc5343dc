"""Finding and pressing the widgets of a page that runs without a browser."""


def labelled(widgets, label):
    """The widget with exactly this label, or else the first whose label holds it."""
    near = [each for each in widgets if label in each.label]
    assert near, f"None is labelled {label!r}: {[each.label for each in widgets]}"
    return next((each for each in near if each.label == label), near[0])


def press(app, label):
    labelled(app.button, label).click().run()
    assert not app.exception, app.exception[0].stack_trace
    return app

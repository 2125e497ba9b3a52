import pytest

from goldsmith.gui.widgets.application import application
from support.driver import Driver
from support.samples import sample


@pytest.fixture
def user(qtbot):
    application()
    driver = Driver(qtbot)
    yield driver
    driver.close()


@pytest.fixture
def brat(user, tmp_path):
    user.open(sample(tmp_path, "brat"))
    user.show_document("raid")
    return user


@pytest.fixture
def elevant(user, tmp_path):
    return user.open(sample(tmp_path, "elevant"))

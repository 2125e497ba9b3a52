import os

import pytest
from hypothesis import HealthCheck, settings

from support.nif_service import mock_service
from support.wikidata_mock import mock_wikidata

os.environ["QT_QPA_PLATFORM"] = os.environ.get("GOLDSMITH_TEST_PLATFORM", "offscreen")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own settings, journals or logs."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("GOLDSMITH_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def qapp_cls():
    from goldsmith.gui.widgets.application import Application

    return Application


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with mock_service() as server:
        yield server


@pytest.fixture
def wikidata(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with mock_wikidata() as server:
        yield server

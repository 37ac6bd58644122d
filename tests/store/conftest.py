import pytest


@pytest.fixture(autouse=True)
def quick_save_files():
    """Replace the common fixture of this name, so that these tests use the store as it is."""

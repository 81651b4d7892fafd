import pytest

from benchmarks.rigs.pseudo_language import pseudo_language


@pytest.fixture
def pseudo():
    """Its code: send it as Accept-Language, or give it to a `Visitor` as the `locale`."""
    with pseudo_language() as code:
        yield code

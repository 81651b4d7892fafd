from tests.kiosk.classroom.conftest import running  # noqa: F401
from tests.kiosk.classroom.tablets.conftest import lesson, tablet  # noqa: F401

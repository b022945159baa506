import json
import os
import subprocess
import sys

import pytest

PATH = "/数据/训练é\x9b\u202e\udcff\n.log"
PROGRAM = f"""
import structlog
from app.jobs.service_log import log_as_json
log_as_json()
structlog.get_logger().info("read", path={PATH!a})
"""


@pytest.mark.parametrize(
    ("encoding", "shown"), [("utf-8", r"/数据/训练é\u009b\u202e\udcff\n.log"), ("ascii", r"/\u6570\u636e/")]
)
def test_a_path_is_logged_legibly_and_its_controls_are_escaped(encoding, shown):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    logged = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, check=True)
    assert shown in logged.stderr.decode()
    assert json.loads(logged.stderr)["path"] == PATH

import subprocess
import sys


def test_a_cpp_extension_can_be_imported_after_hyperscan():
    program = "import analysis.sources.regex_engine, onnxruntime; print('imported')"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "imported\n"), done.stderr

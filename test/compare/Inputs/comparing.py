"""comparing.py SCRATCH PACKAGE_FOLDER"""

import os
import random
import signal
import struct
import subprocess
import sys
import unittest
from pathlib import Path

SCRATCH = Path(sys.argv[1])
sys.path.insert(0, sys.argv[2])

from mpi2gpu_compare import Difference  # noqa: E402
from mpi2gpu_compare.lines import Rules, Tolerance, compare_text  # noqa: E402

LAUNCH = Path(__file__).resolve().with_name("launch")


def differences(native, ported, ordered=False, rtol=1e-6, atol=0):
    try:
        compare_text("text", native, ported, Rules(Tolerance(rtol, atol), [], [], []), ordered=ordered)
    except Difference as difference:
        return str(difference)
    return ""


class Lines(unittest.TestCase):
    def test_agreeing(self):
        for native, ported in [
            ("e = 1.0000001", "e = 1.0000002"),
            ("x=1", "x=0.9999999"),
            ("  1.5D+02   ok\r", "150. ok"),
            ("-0.0", "0.0"),
            ("-nan", "NaN"),
            ("1.0-2.0000001", "1.0 -2.0"),
            ("a\n\n", "a"),
            ("9" * 5000, "9" * 5000),
        ]:
            for ordered in (True, False):
                self.assertEqual(differences(native, ported, ordered), "")

    def test_differing(self):
        for native, ported in [
            ("1.00001", "1.00002"),
            ("100000001", "100000002"),
            ("1e-30", "0"),
            ("1.5", "-1.5"),
            ("1.0-2.0", "1.0+2.0"),
            ("nan", "1.0"),
            ("inf", "-inf"),
            ("1e999", "2e999"),
            ("0x10000001e1", "0x10000002e1"),
            ("a b", "ab"),
            ("1 2", "12"),
            ("ok\nok", "ok"),
            ("1.5", "1.5\n1.5"),
            ("", "0"),
            ("rank 0: 1.5\nrank 1: 2.5", "rank 0: 2.5\nrank 1: 1.5"),
        ]:
            for ordered in (True, False):
                self.assertNotEqual(differences(native, ported, ordered), "", native)
                self.assertNotEqual(differences(ported, native, ordered), "", native)

    def test_absolute_tolerance(self):
        self.assertEqual(differences("1e-30", "0", atol=1e-20), "")

    def test_order(self):
        self.assertEqual(differences("a\nb", "b\na"), "")
        self.assertIn("native, line 1: a\n  ported, line 1: b", differences("a\nb", "b\na", True))

    def test_the_counterpart_is_shown(self):
        report = differences("x\nrank 7 is happy", "extra\nx\nrank 7 is \x1bunhappy")
        self.assertIn("line 2: rank 7 is happy\n  ported, line 3: rank 7 is \\x1bunhappy", report)

    def test_noise_and_order_never_hide_or_invent_a_difference(self):
        for seed in range(300):
            draw = random.Random(seed)
            # Columns are labels, constants, or reals with few or many values.
            kinds = [
                lambda: draw.randrange(5),
                lambda: 0.25,
                lambda: draw.randrange(1, 4) / 7,
                lambda: draw.uniform(-9, 9),
            ]
            columns = draw.choices(kinds, k=draw.randint(1, 4))
            rows = [[column() for column in columns] for _ in range(draw.randint(1, 30))]

            def printed(rows):
                def noisy(n):
                    return n if isinstance(n, int) else n * (1 + draw.uniform(-1e-8, 1e-8))

                return ["v " + " ".join(str(noisy(n)) for n in row) for row in rows]

            native = "\n".join(printed(rows))
            draw.shuffle(rows)
            self.assertEqual(differences(native, "\n".join(printed(rows))), "", seed)
            wrong = draw.randrange(len(rows))
            rows[wrong][draw.randrange(len(columns))] += 100
            report = differences(native, "\n".join(printed(rows)))
            self.assertIn(f"ported, line {wrong + 1}:", report, seed)

    def test_many_lines_that_all_differ(self):
        native = "\n".join(f"{i}.5 1.5" for i in range(1_000_000, 1_010_000))
        report = differences(native, native.replace(" 1.5", " 2.5"), rtol=0.1)
        self.assertIn("1.5 and 2.5 differ", report)


class Command(unittest.TestCase):
    def setUp(self):
        self.here = SCRATCH / self.id() / "user"
        self.temporary = self.here.with_name("tmp")
        self.here.mkdir(parents=True)
        self.temporary.mkdir()

    def start(self, native, ported, *options, arguments=()):
        for name, script in (("native", native), ("ported", ported or native)):
            (self.here / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.here / name).chmod(0o755)
        launchers = ["--mpirun", LAUNCH, "--rv1run", LAUNCH, "--device", "cpu", "-np", "2"]
        return subprocess.Popen(
            ["mpi2gpu-compare", *launchers, *options, "native", "ported", *arguments],
            cwd=self.here,
            env={**os.environ, "TMPDIR": str(self.temporary)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def check(self, status, expected, *command, **arguments):
        job = self.start(*command, **arguments)
        output = job.communicate()[0]
        self.assertIn(expected, " ".join(output.split()))
        self.assertEqual(job.returncode, status, output)

    def test_patterns(self):
        scripts = "echo step 1.5 3 ms; echo took 1", "echo step 1.5 4 ms; echo took 2"
        self.check(1, "3 is not 4", *scripts, "--ignore", "took")
        self.check(0, "1 line of stdout", *scripts, "--ignore", "took", "--mask", r"\d+ ms")
        scripts = "echo 1; echo Times; echo 2", "echo 1; echo Times; echo 3"
        self.check(0, "1 line of stdout", *scripts, "--ignore-from", "^Times")

    def test_one_rank_has_an_order(self):
        scripts = "echo a; echo b", "echo b; echo a"
        self.check(1, "1 rank: stdout differs", *scripts, "-np", "2,1")
        self.check(1, "2 ranks: stdout differs", *scripts, "--ordered")

    def test_status(self):
        self.check(1, "ported ended with status 139 oh", "true", "echo oh >&2; kill -SEGV $$")
        self.check(2, "the native run ended with status 3", "exit 3", None)
        self.check(0, "agree", "exit 3", None, "--status", "3")

    def test_files(self):
        self.check(1, "a/b differs native has a file ported has no such", "mkdir a; :>a/b", "mkdir a")
        self.check(0, "0 files", "mkdir a; :>a/b", "true", "--ignore-file", "a/")
        self.check(1, "a link to y", "ln -s x f", "ln -s y f")
        self.check(0, "0 files", "mkfifo f", None)
        scripts = "(echo a; echo b) > log", "(echo b; echo a) > log"
        self.check(1, "log differs", *scripts)
        self.check(0, "1 file agree", *scripts, "--unordered-file", "l*")

    def test_arrays(self):
        for code, option in (("d", "--doubles"), ("f", "--floats")):
            for name, last in (("a", 1), ("b", 1.0000002), ("c", 1.5)):
                data = bytes(1 << 20) + struct.pack(f"2{code}", float("nan"), last)
                (self.here / name).write_bytes(data)
            a, b, c = (f"cp {self.here / name} out" for name in "abc")
            self.check(1, "out differs at byte 1,048,58", a, b)
            self.check(0, "1 file agree", a, b, option, "out")
            place = (1 << 20) // struct.calcsize(code) + 1
            self.check(1, f"element {place:,} 1.0 and 1.5 differ", a, c, option, "out")
        self.check(1, "ported has 1 byte", a, "echo > out")

    def test_the_users_files_stay_whole(self):
        (self.here / "data").mkdir()
        (self.here / "results").mkdir()
        (self.here / "deck").write_text("1\n")
        (self.here / "mesh").write_text("2\n")
        (self.here / "data/link").symlink_to(self.here / "mesh")
        script = 'cat deck data/link -; echo 3 >> deck; echo 4 > data/link; echo "$0" $PWD > $2'
        options = "--input", "data", "--stdin", "mesh"
        arguments = "--in=deck", "results/new"
        self.check(0, "3 lines of stdout and 3 files", script, None, *options, arguments=arguments)
        self.assertEqual((self.here / "deck").read_text() + (self.here / "mesh").read_text(), "1\n2\n")
        self.assertEqual([*(self.here / "results").iterdir(), *self.temporary.iterdir()], [])
        self.check(1, "ported has no such file", "true", "rm deck", "--input", "deck")

    def test_paths_that_lead_out(self):
        outside = self.here.with_name("outside")
        for argument in (str(outside), f"--out={outside}", f"-o{outside}", "x/../../outside"):
            self.check(2, "leads out of the runs' folders", "echo > $1", None, arguments=[argument])
        self.assertFalse(outside.exists())
        outside.write_text("1\n")
        options = "--shared", outside
        self.check(0, "2 lines", "cat $1 outside", None, *options, arguments=[outside])
        self.assertTrue(outside.exists())

    def test_keeping(self):
        self.check(0, "agree", "echo > f", None, "--keep", "kept", "--input", ".")
        self.assertTrue((self.here / "kept/ported-2/files/f").exists())
        self.check(2, "'kept' is not empty", "true", None, "--keep", "kept")
        self.check(1, f"are in {self.temporary}", "echo 1", "echo 2")
        self.assertEqual(next(self.temporary.glob("*/ported-2/stdout")).read_text(), "2\n")

    def test_arguments_pass_through_no_shell(self):
        words = ["$HOME *", "", "; exit 1", "--rtol", "--", "-np"]
        expected = "printf '[%s]\\n' '$HOME *' '' '; exit 1' --rtol -- -np"
        self.check(0, "6 lines", expected, "printf '[%s]\\n' \"$@\"", arguments=words)

    def test_times(self):
        scripts = "echo t=$((24 / RANKS))", "echo t=$((4096 / RANKS))"
        options = "-np", "512,2048", "--native-np", "4", "--timer", r"t=(\S+)"
        table = "ported, gpu speed-up 4 6 512 8 0.75 4 6 2,048 2 3"
        self.check(0, table, *scripts, *options, "--device", "auto")
        self.check(0, "No times", *scripts, *options, "--device", "sim")
        counter = f"echo >> {self.here}/runs; echo t=$(wc -l < {self.here}/runs)"
        row = "2 3 (1 to 5) 2 4 (2 to 6) 0.75"
        self.check(0, row, counter, None, "--repeat", "3", "--timer", r"t=(\S+)")
        self.check(2, "--timer matches no line", "true", None, "--timer", "(x)")

    def test_a_job_is_not_left_behind(self):
        self.check(2, "had not ended after 0.1 seconds", "sleep 600", None, "--timeout", "0.1")
        os.mkfifo(self.here / "alive")
        job = self.start(f"sleep 600 > {self.here}/alive & wait", None)
        with (self.here / "alive").open() as alive:
            job.send_signal(signal.SIGTERM)
            self.assertEqual(alive.read(), "")
        job.communicate()
        self.assertEqual(job.returncode, 143)

    def test_bad_options(self):
        for options, message in [
            (["-np", "2,0"], "-np: '0' is not a whole number of 1 or more"),
            (["--rtol", "nan"], "'nan' is not a number of 0 or more"),
            (["--ignore", "("], "'(' is not a regular expression"),
            (["--timer", "took"], "needs parentheses"),
            (["--input", "absent"], "there is no file or folder 'absent'"),
            (["--mpirun", "absent -x"], "cannot find an executable 'absent'"),
            (["--rv1run", "rv1run --device sim"], "give --device to mpi2gpu-compare itself"),
            (["--device", "tpu"], "there is no device 'tpu'"),
        ]:
            self.check(2, message, "true", None, *options)


unittest.main(argv=sys.argv[:1])

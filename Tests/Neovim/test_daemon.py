"""limn dying, hanging, refusing its settings, or missing."""

import os
import signal

from editor import LIMN, EditorTest


class DaemonTests(EditorTest):
    def test_a_killed_limn_is_replaced_with_no_flash(self):
        editor = self.open("a.py", "import os\n")
        first = editor.daemon_id()
        frames = []
        editor.session.on_frame = lambda: frames.append(editor.groups("import"))
        os.kill(first, signal.SIGKILL)
        editor.type("opass<Esc>")
        editor.expect("pass", "@keyword")
        self.assertNotEqual(editor.daemon_id(), first)
        self.assertEqual({tuple(groups) for groups in frames}, {("@keyword",)})
        self.assertEqual(editor.notices(), [])

    def test_a_limn_that_keeps_dying_gives_way_to_vims_syntax(self):
        editor = self.open("a.py", "# note\n")
        for _ in range(3):
            killed = editor.daemon_id()
            os.kill(killed, signal.SIGKILL)
            editor.until(lambda killed=killed: editor.daemon_id() != killed, True)
        os.kill(editor.daemon_id(), signal.SIGKILL)
        editor.expect("note", "Comment")
        editor.until(lambda: ["ended 4 times, last with signal 9" in text for text in editor.notices()], [True])
        editor.command("Limn restart")
        editor.expect("note", "@comment")

    def test_typing_goes_on_while_limn_hangs(self):
        editor = self.open("a.py", "# note\npass\n")
        daemon = editor.daemon_id()
        os.kill(daemon, signal.SIGSTOP)
        try:
            editor.type("Abook<Esc>Goimport os<Esc>")
            editor.expect("import", None)
            editor.expect("notebook", "@comment")
        finally:
            os.kill(daemon, signal.SIGCONT)
        editor.expect("import", "@keyword")

    def test_a_missing_limn_is_reported_once(self):
        editor = self.start(self.write("a.py", "# note"), has_limn=False)
        editor.expect("note", "Comment")
        editor.command(f"edit {self.write('b.c', '/* other */')}")
        editor.expect("other", "Comment")
        editor.until(lambda: ["there is no program 'limn'" in text for text in editor.notices()], [True])

    def test_what_limn_says_before_it_ends_is_shown(self):
        editor = self.start(
            self.write("a.py", "# note"), options=f"{{ command = {{ '{LIMN}', 'serve', '--nonsense' }} }}"
        )
        editor.until(lambda: ["--nonsense" in text for text in editor.notices()], [True])
        editor.expect("note", "Comment")

    def test_a_mistake_in_limns_settings_is_shown(self):
        editor = self.start(self.write("a.py", "# note"), options="{ settings = { limits = { nonsense = 1 } } }")
        editor.until(lambda: ["nonsense" in text for text in editor.notices()], [True])

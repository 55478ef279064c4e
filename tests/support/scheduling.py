"""Shares the tests out among pytest-xdist's workers."""

from xdist.scheduler import LoadFileScheduling

DIALOGS = "tests/dialogs/"


class DialogsFirst(LoadFileScheduling):
    """The dialogs' tests take longest and mostly wait.  One worker has them from the start, with
    one GIMP, while the others keep the processors busy.
    """

    def _split_scope(self, nodeid):
        return DIALOGS if nodeid.startswith(DIALOGS) else super()._split_scope(nodeid)

    def _assign_work_unit(self, node):
        if DIALOGS in self.workqueue:
            self.workqueue.move_to_end(DIALOGS, last=False)
        super()._assign_work_unit(node)

"""Starts moto's server. moto copies each execution, and fails from the second on because they hold a lock."""

from moto.server import main
from moto.stepfunctions.models import StepFunctionBackend
from moto.stepfunctions.parser.backend.execution import Execution

for holder_of_lock in (StepFunctionBackend, Execution):
    holder_of_lock.__deepcopy__ = lambda self, _memo: self

main()

import io

import pytest

from rollseal.refusal import Refusal
from rollseal.verify import verify


@pytest.mark.parametrize(
    "line", ['{"a":1.5}', '{"a":[-0.25]}', '{"a":[1,1e-7]}', '{"a":1e16}', '{"a":1e+16}']
)
def test_a_fraction_is_refused_even_in_a_line_that_is_otherwise_canonical(line):
    with pytest.raises(Refusal, match="not written as an integer"):
        verify(io.BytesIO(line.encode()))

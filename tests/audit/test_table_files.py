import gzip
import lzma

import pytest

from llm_decay.audit.table_files import table_bytes, table_file
from llm_decay.core.errors import UserError
from llm_decay.core.tables import TablesIn, read_table

CSV = b"item,score\n" + b"".join(b"q%d,%d\n" % (item, item % 2) for item in range(50))

pytestmark = pytest.mark.parametrize(("suffix", "compress"), [("xz", lzma.compress), ("gz", gzip.compress)])


def test_a_compressed_table_is_found_and_read(tmp_path, suffix, compress):
    (tmp_path / f"items.csv.{suffix}").write_bytes(compress(CSV))
    assert table_bytes(table_file(tmp_path, "items")) == CSV
    assert TablesIn([tmp_path])["items"]["score"].sum() == 25


@pytest.mark.parametrize("read", [table_bytes, read_table])
@pytest.mark.parametrize("damage", [lambda whole: whole[:-20], lambda whole: whole[:20] + whole[30:], lambda _: CSV])
def test_a_damaged_table_is_named(tmp_path, suffix, compress, read, damage):
    (path := tmp_path / f"items.csv.{suffix}").write_bytes(damage(compress(CSV)))
    with pytest.raises(UserError, match=rf"{path.name} is .* Restore it"):
        read(path)

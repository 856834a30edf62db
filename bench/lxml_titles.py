"""The yardstick for `retitle mine`: lxml picks out the title rows of a PostHistory.xml, and does nothing with them."""

import sys

from lxml import etree

titles = 0
for _, row in etree.iterparse(sys.argv[1], tag="row"):
    if row.get("PostHistoryTypeId") in ("1", "4", "7"):
        titles += row.get("Text") is not None
    row.clear()
    while row.getprevious() is not None:
        del row.getparent()[0]
print(titles)

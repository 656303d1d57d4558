- commit: 96689752e5912ca2378dc9f481eca08c0d63a9da
  exit: 1
  record: published.json
- exit: 1
  record: altered.json
- exit: 0
  record: bypassed.json
- exit: 3
  record: cancelled.json
- exit: 0
  record: deleted.json
- exit: 3
  record: failed.json
- exit: 0
  record: published.json
- exit: 3
  record: stale.json

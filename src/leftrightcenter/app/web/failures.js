// The failures that are no fault of Python's. Each has words of its own, and none casts doubt on the snapshot.

export class Outside extends Error {}

/** A download did not come through. */
export class Unreachable extends Outside {}

/** The file host answers, but not with the file that was built. */
export class Altered extends Outside {}

/** IndexedDB has stopped answering this page, and only a reload can help. */
export class StorageLost extends Outside {}

/** The page was killed too often while this Python started. app/services.py knows it by its name. */
export class Killed extends Outside {
  name = "Killed";
}

import { AFRESH, type Navigation } from "../address.js";
import { TextField } from "../parts/fields.js";
import type { Position } from "../records.js";
import { defaultNodeLimit } from "../work/nodeLimit.js";

export function NodeLimitField({
  navigation,
  position,
}: {
  navigation: Navigation;
  position: Position;
}) {
  return (
    <TextField
      label="Node limit"
      value={navigation.address.max_nodes}
      placeholder={defaultNodeLimit(position) ?? "automatic"}
      onCommit={(max_nodes) => navigation.go({ ...AFRESH, max_nodes })}
    />
  );
}

"""The Pathfinder grapple. `holds` says who is in one; `restrictions`, what that rules out."""

from referee import photo

# The camera's libraries are missing on some systems.
collect_ignore_glob = [] if photo.available() else ["*"]

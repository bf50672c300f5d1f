# Pi is here for its types alone, so nothing that it brings needs building.
allowBuilds:
  protobufjs: false

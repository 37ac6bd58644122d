"""Playing on two machines: links, the host's server, the guest's page and the guest's session."""

[(block_mapping_pair key: (_) @name) (flow_pair key: (_) @name)] @definition.key

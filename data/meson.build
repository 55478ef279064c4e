install_data('org.gimp.GIMP.Plugin.Tessera.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')

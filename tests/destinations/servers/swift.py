"""OpenStack Swift and its S3 API in one process, since its own launchers need /etc/swift and syslog.

Arguments: the port, the access key ID (as account:user) and the secret. Its data goes in the working folder.
"""
import logging
import os
import sys
from array import array

import eventlet
import eventlet.wsgi
from swift.common import utils

utils.ThreadSafeSysLogHandler = lambda **options: logging.StreamHandler()
utils.HASH_PATH_SUFFIX = b'test'
utils.eventlet_monkey_patch()

from swift.account.server import AccountController
from swift.common.http_protocol import SwiftHttpProtocol
from swift.common.middleware import tempauth
from swift.common.middleware.s3api.s3api import S3ApiMiddleware
from swift.common.ring import RingData
from swift.container.server import ContainerController
from swift.obj.mem_server import ObjectController
from swift.proxy.server import Application

port, access_key_id, secret = sys.argv[1:]
settings = {'swift_dir': os.getcwd(), 'devices': os.getcwd(), 'mount_check': 'false', 'account_autocreate': 'true'}
os.mkdir('disk')


def serve(listener, app):
    eventlet.wsgi.server(listener, app, log_output=False, protocol=SwiftHttpProtocol)


controllers = {'account': AccountController, 'container': ContainerController, 'object': ObjectController}
listeners = {name: eventlet.listen(('127.0.0.1', 0)) for name in controllers}
for name, listener in listeners.items():
    device = {'id': 0, 'zone': 0, 'device': 'disk', 'ip': '127.0.0.1', 'port': listener.getsockname()[1]}
    RingData([array('H', [0, 0])], [device], 31).save(f'{name}.ring.gz')
for name, listener in listeners.items():
    eventlet.spawn(serve, listener, controllers[name](settings))

users = {'user_' + access_key_id.replace(':', '_'): f'{secret} .admin'}
signed_in = tempauth.filter_factory(users)(Application(settings))
s3 = S3ApiMiddleware(signed_in, {'location': 'eu-west-2'})

class NoCache:
    """Swift's sign-in insists on memcached, though a signed request needs nothing from it."""

    def __getattr__(self, _name):
        return lambda *args, **options: None


def front(environ, start_response):
    environ['swift.cache'] = NoCache()
    return s3(environ, start_response)


serve(eventlet.listen(('127.0.0.1', int(port))), front)

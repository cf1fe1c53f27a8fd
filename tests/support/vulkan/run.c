// Runs one workgroup of a SPIR-V compute shader on the first Vulkan device, once for each set of buffers.
// Standard input holds jobs, as 32-bit words:
//   module: length, words;  constants: count, then (id, bits) each;  buffers: count;  runs: count, then for each
//   run and buffer: length, words.
// Binding 0 is a storage buffer and the rest are uniform. After each run, its words go to standard output.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define MAX_BUFFERS 2
#define MAX_CONSTANTS 16
#define BUFFER_BYTES 65536
#define MUST(call) if ((call) != VK_SUCCESS) { fprintf(stderr, "failed: %s\n", #call); exit(1); }

static VkDevice device;
static VkQueue queue;
static VkCommandBuffer commands;
static VkDescriptorSet set;
static VkPipelineLayout layout;
static VkBuffer buffers[MAX_BUFFERS];
static uint32_t *contents[MAX_BUFFERS];

static uint32_t word(void) {
  uint32_t value;
  if (fread(&value, 4, 1, stdin) != 1) exit(0);
  return value;
}

static VkDescriptorType kindOf(uint32_t binding) {
  return binding == 0 ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

static void makeBuffers(VkPhysicalDevice physical) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  const VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  uint32_t type = 0;
  while ((memory.memoryTypes[type].propertyFlags & wanted) != wanted) type++;
  for (int i = 0; i < MAX_BUFFERS; i++) {
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = BUFFER_BYTES, .usage = usage};
    MUST(vkCreateBuffer(device, &info, NULL, &buffers[i]));
    VkMemoryAllocateInfo size = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, 2 * BUFFER_BYTES, type};
    VkDeviceMemory backing;
    MUST(vkAllocateMemory(device, &size, NULL, &backing));
    MUST(vkBindBufferMemory(device, buffers[i], backing, 0));
    MUST(vkMapMemory(device, backing, 0, BUFFER_BYTES, 0, (void **)&contents[i]));
  }
}

static void makeLayout(void) {
  VkDescriptorSetLayoutBinding bindings[MAX_BUFFERS];
  VkDescriptorPoolSize sizes[MAX_BUFFERS];
  for (uint32_t i = 0; i < MAX_BUFFERS; i++) {
    bindings[i] = (VkDescriptorSetLayoutBinding){i, kindOf(i), 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    sizes[i] = (VkDescriptorPoolSize){kindOf(i), 1};
  }
  VkDescriptorSetLayout setLayout;
  VkDescriptorSetLayoutCreateInfo setInfo = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, MAX_BUFFERS, bindings};
  MUST(vkCreateDescriptorSetLayout(device, &setInfo, NULL, &setLayout));
  VkPipelineLayoutCreateInfo layoutInfo = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &setLayout};
  MUST(vkCreatePipelineLayout(device, &layoutInfo, NULL, &layout));
  VkDescriptorPool pool;
  VkDescriptorPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, MAX_BUFFERS, sizes};
  MUST(vkCreateDescriptorPool(device, &poolInfo, NULL, &pool));
  VkDescriptorSetAllocateInfo allocation = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool, 1, &setLayout};
  MUST(vkAllocateDescriptorSets(device, &allocation, &set));
}

static void openDevice(void) {
  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
  VkInstanceCreateInfo instanceInfo = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance;
  MUST(vkCreateInstance(&instanceInfo, NULL, &instance));
  uint32_t count = 1;
  VkPhysicalDevice physical;
  if (vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || count == 0) MUST(VK_ERROR_INITIALIZATION_FAILED);
  const float priority = 1;
  VkDeviceQueueCreateInfo queueInfo = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &priority};
  VkDeviceCreateInfo deviceInfo = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, NULL, 0, 1, &queueInfo};
  MUST(vkCreateDevice(physical, &deviceInfo, NULL, &device));
  vkGetDeviceQueue(device, 0, 0, &queue);
  VkCommandPool pool;
  VkCommandPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
  MUST(vkCreateCommandPool(device, &poolInfo, NULL, &pool));
  VkCommandBufferAllocateInfo allocation = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool, 0, 1};
  MUST(vkAllocateCommandBuffers(device, &allocation, &commands));
  makeBuffers(physical);
  makeLayout();
}

static VkPipeline readPipeline(void) {
  uint32_t length = word(), *code = malloc(4 * (size_t)length);
  for (uint32_t i = 0; i < length; i++) code[i] = word();
  VkSpecializationMapEntry entries[MAX_CONSTANTS];
  uint32_t values[MAX_CONSTANTS], count = word();
  if (count > MAX_CONSTANTS) MUST(VK_ERROR_TOO_MANY_OBJECTS);
  for (uint32_t i = 0; i < count; i++) {
    entries[i] = (VkSpecializationMapEntry){word(), 4 * i, 4};
    values[i] = word();
  }
  VkShaderModule module;
  VkShaderModuleCreateInfo moduleInfo = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, 4 * (size_t)length, code};
  MUST(vkCreateShaderModule(device, &moduleInfo, NULL, &module));
  VkSpecializationInfo constants = {count, entries, 4 * count, values};
  VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_COMPUTE_BIT, module, "main", &constants};
  VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, NULL, 0, stage, layout};
  VkPipeline pipeline;
  MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
  vkDestroyShaderModule(device, module, NULL);
  free(code);
  return pipeline;
}

static void run(VkPipeline pipeline, uint32_t bufferCount) {
  uint32_t lengths[MAX_BUFFERS];
  for (uint32_t i = 0; i < bufferCount; i++) {
    lengths[i] = word();
    if (lengths[i] > BUFFER_BYTES / 4) MUST(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    for (uint32_t at = 0; at < lengths[i]; at++) contents[i][at] = word();
    VkDescriptorBufferInfo range = {buffers[i], 0, 4 * lengths[i]};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, set, i, 0, 1, kindOf(i), .pBufferInfo = &range};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
  }
  MUST(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  vkCmdDispatch(commands, 1, 1, 1);
  MUST(vkEndCommandBuffer(commands));
  VkSubmitInfo submission = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  MUST(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
  MUST(vkQueueWaitIdle(queue));
  fwrite(contents[0], 4, lengths[0], stdout);
}

int main(void) {
  openDevice();
  for (;;) {
    VkPipeline pipeline = readPipeline();
    uint32_t bufferCount = word();
    if (bufferCount > MAX_BUFFERS) MUST(VK_ERROR_TOO_MANY_OBJECTS);
    for (uint32_t runs = word(); runs > 0; runs--) run(pipeline, bufferCount);
    vkDestroyPipeline(device, pipeline, NULL);
  }
}
